// The page's types and ranges are made here, from what the C++ really answers. `scripts/web types` writes them anew.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

import { format } from 'prettier';
import { expect, test } from 'vitest';

import manifest from '../package.json';
import type { ExampleFile } from '../src/review/stored';
import type { Settings } from '../src/shared/engine/protocol';
import { SETTINGS } from '../src/shared/settings';
import { Shapes } from '../tools/shapes';
import { engineWith, scratch, siteFile } from './engine';
import { longbar, releasedSample, startServer } from './program';

const NAMES = {
  '*.limits': 'Limits',
  '*.hands': 'Hands',
  '*.forecast': 'Forecast',
  '*.path': 'PathPoint',
  '*.by_level': 'Band',
  '*.by_height': 'Band',
  '*.habits': 'Habit',
  'Summary.players': 'PlayerSummary',
  'Match.win_chance': 'Standing',
  'Verdicts.played': 'MoveReview',
};

const KNOWN = {
  ...Object.fromEntries(
    ['cells', 'best', 'meant', 'follow_up', 'played_follow_up'].map((key) => [`MoveReview.${key}`, 'Cells']),
  ),
  '*.cells': 'Cells',
  '*.grade': 'Grade',
  '*.unit': 'Unit',
  '*.flags': 'Settings',
  'Verdicts.places': 'Cells',
  'MoveReview.kind': 'Kind',
  'Drill.kind': 'Kind',
  'Summary.kinds': 'Record<Kind, { count: number; cost: number }>',
  'PlayerSummary.kinds': 'Record<Kind, { count: number; cost: number }>',
  'Verdicts.terms': 'Term',
  'Verdicts.network': 'NetworkView',
  'Generation.weights': 'Record<string, number>',
};

const STACK = '1110000000' + '1111111110'.repeat(3);

const expectFile = async (name: string, text: string) => {
  const source = `// Made by \`scripts/web types\`, from the C++. Do not edit it.\n${text}`;
  await expect(
    await format(source, { ...manifest.prettier, parser: 'typescript' }),
    'run scripts/web types',
  ).toMatchFileSnapshot(`../src/shared/engine/${name}`);
};

/** Files of games, as their reviews' text, so that each key has a value somewhere and is null somewhere. */
function reviewedFiles(): string[][] {
  const examples = ['game', 'match'].map((name) => JSON.parse(String(siteFile(`example_${name}.json`))) as ExampleFile);
  const [, ...released] = String(gunzipSync(releasedSample('library.jsonl.gz')))
    .trim()
    .split('\n');
  longbar('play', '--player', 'dt20', '--max-lines', '2', '--record', scratch('typed.csv'), '--json');
  const table = readFileSync(scratch('typed.csv'), 'utf8');
  const bare = table.replace(/\b(rules|next|level|lines|score|seconds|path)(?=,|$)/gm, 'no_$1');
  const review = (judge: string, text: string | Uint8Array, settings: Settings = {}, sizes?: number[]) =>
    engineWith(judge).ask('review', { name: 'sample', settings, sizes }, Buffer.from(text)).games;
  const match = examples[1];
  const judged = [
    ...examples.map(({ games }) => games),
    review('champion', table, { goal: '100000', killscreen: '39' }),
    review('champion', bare),
    review('champion', table, { rules: 'free' }),
    review(
      'dt20',
      Buffer.from(match?.records ?? '', 'base64'),
      { reaction: '0' },
      match?.games.map(({ recordSize }) => recordSize),
    ),
  ].map((games) => games.map(({ json }) => json));
  // A match that is cut short has no winner, and a single move may have no grade.
  const cut = (json: string, count: number) =>
    JSON.stringify(
      ((game) => ({ ...game, ending: null, moves: game.moves.slice(0, count) }))(
        JSON.parse(json) as { moves: unknown[] },
      ),
    );
  const [example = ''] = judged[0] ?? [];
  const excused = cut(example, 1).replace('"excused":null', '"excused":"aftermath"');
  return [
    ...judged,
    (judged[1] ?? []).map((json) => cut(json, 3)),
    [excused],
    Array<string>(8).fill(cut(example, 40)),
    released.map((line) => JSON.stringify((JSON.parse(line) as { game: object }).game)),
  ];
}

function addReviews(shapes: Shapes): void {
  for (const games of reviewedFiles()) {
    const engine = engineWith('dt20');
    for (const game of games) {
      const { figures, json, drills } = engine.ask('restore', { practised: [] }, Buffer.from(game));
      shapes.add('GameFigures', figures);
      for (const move of (JSON.parse(json) as { moves: object[] }).moves) shapes.add('MoveReview', move);
      for (const drill of drills) shapes.add('Drill', drill);
      engine.ask('collect', { whole: false, person: '' }, Buffer.from(game));
    }
    const { summary, matches } = engine.ask('summary', {});
    shapes.add('Summary', summary);
    for (const match of matches) shapes.add('Match', match);
  }
}

test('the types of results are those that the engine gives', async () => {
  const shapes = new Shapes(NAMES, KNOWN);
  addReviews(shapes);
  const position = { board: STACK.padStart(200, '0'), piece: 'O' };
  for (const judge of ['champion', 'dt20', 'cnn']) {
    const engine = engineWith(judge);
    for (const settings of [position, { ...position, next: 'I', played: '15:3 15:4 16:3 16:4' }])
      shapes.add('Verdicts', engine.ask('rate', { settings }));
  }
  const engine = engineWith('dt20');
  engine.ask('populate', { settings: { population: '8' } });
  shapes.add('Generation', engine.ask('evolve', {}));
  shapes.add('DrillProgress', engine.ask('afterAnswer', { progress: {}, passed: true, now: 1 }));
  await expectFile(
    'results.ts',
    `import type { Cells, NetworkView, Settings, Term } from './protocol';

    export type Grade = keyof GameFigures['grades'];
    export type Kind = keyof GameFigures['kinds'];
    export type Unit = 'points' | 'rating';
    export type GameReview = GameFigures & { moves: MoveReview[] };

    ${shapes.toString()}`,
  );
});

test("the ranges of the forms are those of the requests' flags", async () => {
  const server = await startServer();
  const answer = fetch(`${server.address}api/requests.json`).then((response) => response.json());
  const requests = (await answer.finally(() => server.stop())) as Record<string, object>;
  const onThePage = (flags: object) => Object.fromEntries(Object.entries(flags).filter(([name]) => name in SETTINGS));
  const ranges = Object.fromEntries(Object.entries(requests).map(([request, flags]) => [request, onThePage(flags)]));
  await expectFile('requests.ts', `export const REQUESTS = ${JSON.stringify(ranges)} as const;`);
});
