// The same requests go to the command line and to the page's engine, here without a browser.
import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { withoutFlags } from '../src/shared/engine/failure';
import type { Frame } from '../src/shared/engine/practice_protocol';
import type { Calls, Settings } from '../src/shared/engine/protocol';
import { engineWith, playerFile, players, scratch } from './engine';
import { flagsOf, longbar } from './program';

const STACK = '0'.repeat(160) + '1110000000' + '1111111110'.repeat(3);

const engine = engineWith('dt20');

const load = (name: string) => engine.ask('load', { name }, playerFile(name));

const loadFor = (settings: Settings) => load(settings.player ?? engine.ask('default_player', { settings }));

function cli(command: string[], settings: Settings): Record<string, unknown> {
  return JSON.parse(longbar(...command, ...flagsOf(settings), '--json')) as Record<string, unknown>;
}

function play(settings: Settings): object {
  let frame: Frame = engine.ask('start', { id: 1, settings, person: false, race: false });
  while (!frame.ended) frame = engine.ask('rush', { id: 1, milliseconds: 1000 });
  const { score, lines, level, tetrisRate, ended } = frame;
  return { score, lines, level, tetris_rate: tetrisRate, ended };
}

test('play', () => {
  const requests: Settings[] = [
    { 'max-lines': '4' },
    { player: 'dt20', rules: 'free', 'max-lines': '25' },
    { rules: 'research', height: '7', seed: '4' },
    { player: 'cnn', level: '19', 'max-lines': '2' },
    { player: 'genetic', level: '28', killscreen: '29', taps: '20', reaction: '9', 'plain-moves': 'true' },
    { player: 'bcts', board: STACK, lines: '128', piece: 'I', 'gym-seed': '00ABCD', 'max-lines': '150' },
  ];
  for (const settings of requests) {
    loadFor(settings);
    expect(cli(['play'], settings), JSON.stringify(settings)).toMatchObject({ ...play(settings) });
  }
});

test('rate', () => {
  const requests: Settings[] = [
    { board: STACK, piece: 'T', next: 'I' },
    { board: STACK, piece: 'L', level: '29', taps: '12', reaction: '18', lines: '230' },
    { board: STACK, piece: 'S', rules: 'research' },
    { board: STACK, piece: 'J', next: 'O', rules: 'free', player: 'genetic' },
  ];
  for (const settings of requests) {
    loadFor(settings);
    expect(engine.ask('rate', { settings }), JSON.stringify(settings)).toMatchObject(cli(['move'], settings));
  }
});

test('review', () => {
  const file = scratch('agreed.games');
  longbar('play', '--player', 'dt20', '--max-lines', '3', '--record', file, '--json');
  const requests: Settings[] = [{}, { player: 'genetic', taps: 'das', reaction: '20' }];
  for (const settings of requests) {
    loadFor(settings);
    const { games, judge } = engine.ask('review', { name: 'agreed.games', settings }, readFileSync(file));
    const reviews = games.map(({ json }): unknown => JSON.parse(json));
    expect(cli(['review', file, '--threads', '1'], settings)).toMatchObject({ judge, games: reviews });
  }
});

test('evolve', () => {
  const requests: Settings[] = [{ population: '12' }, { method: 'cma', features: 'dt', population: '8', seed: '3' }];
  for (const settings of requests) {
    const out = scratch('evolved.json');
    const printed = cli(['evolve', '--generations', '2', '--threads', '1', '--out', out], settings);
    engine.ask('populate', { settings });
    engine.ask('evolve', {});
    const { generations, train_height, best_lines, median_lines, weights } = engine.ask('evolve', {});
    expect(printed).toMatchObject({ generations, train_height, best_lines, median_lines, weights });
  }
});

test('errors', () => {
  load('dt20');
  const ways = {
    play,
    move: (settings: Settings) => engine.ask('rate', { settings }),
    evolve: (settings: Settings) => engine.ask('populate', { settings }),
  };
  const requests: [keyof typeof ways, Settings][] = [
    ['play', { level: '256' }],
    ['play', { taps: '31' }],
    ['play', { rules: 'guideline' }],
    ['play', { 'quick-tap': 'true' }],
    ['play', { height: '10' }],
    ['play', { 'gym-seed': '12345G' }],
    ['play', { lines: '20', 'max-lines': '10' }],
    ['move', { board: STACK, piece: 'Q' }],
    ['move', { board: '1'.repeat(200), piece: 'T' }],
    ['evolve', { method: 'annealing' }],
    ['evolve', { population: '1' }],
  ];
  const messageOf = (work: () => unknown) => {
    try {
      return `no error, but ${JSON.stringify(work())}`;
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: string };
      return withoutFlags((stderr ?? message).replace(/^longbar: /, '').trim());
    }
  };
  for (const [command, settings] of requests) {
    const words = command === 'evolve' ? [command, '--generations', '1', '--out', scratch('none.json')] : [command];
    const message = messageOf(() => ways[command](settings));
    expect(message).not.toMatch(/^no error/);
    expect(message).toBe(messageOf(() => cli(words, settings)));
  }
});

test('the bench signature', () => {
  const places: Calls['signature'][0]['players'] = {};
  let all = Buffer.alloc(0);
  for (const { name } of players) {
    const bytes = playerFile(name);
    places[name] = { start: all.length, size: bytes.length };
    all = Buffer.concat([all, bytes]);
  }
  expect(engine.ask('signature', { players: places }, all)).toBe(cli(['bench'], { seconds: '0' }).signature);
});
