import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { describe, expect, test } from 'vitest';

import { Line } from '../src/analysis/line';
import { placeOn } from '../src/analysis/pictures';
import { lockTimes, Playhead } from '../src/analysis/playhead';
import { showsMove } from '../src/review/same_video';
import { beforeClears, EMPTY_BOARD } from '../src/shared/cells';
import { withoutFlags } from '../src/shared/engine/failure';
import { REQUESTS } from '../src/shared/engine/requests';
import { kindOf } from '../src/shared/file_kinds';
import { isBeginningOf } from '../src/shared/library/sameness';
import { routeOf } from '../src/shared/router';
import { faultIn } from '../src/shared/ui/fields';
import { engineWith, playerFile, scratch } from './engine';
import { longbar, releasedSample } from './program';

const stack = (...rows: string[]) => rows.join('').padStart(200, '0');

test('released links lead where they did', () => {
  const screenOf = (search: string, hash: string) => routeOf(search, hash).screen;
  expect([screenOf('', ''), screenOf('?utm_source=chat', '')]).toEqual(['home', 'home']);
  expect([screenOf('?player=champion&level=29', ''), screenOf('?speed=0', '#train')]).toEqual(['play', 'train']);
  expect(routeOf('?seed=1', '#editor?board=xx......../x&piece=T')).toMatchObject({
    screen: 'editor',
    fields: { board: 'xx......../x', piece: 'T' },
  });
});

test('a file is told by its content, under any name, gzipped or not', async () => {
  const engine = engineWith('dt20');
  for (const name of ['kind.games', 'kind.csv'])
    longbar('play', '--player', 'dt20', '--max-lines', '1', '--record', scratch(name), '--json');
  const review = longbar('review', scratch('kind.games'), '--player', 'dt20', '--json', '--out', scratch('kind.html'));
  const frame = (milliseconds: number) => Buffer.from([0x68, 0, 1, 0, 0, milliseconds, ...Array<number>(67).fill(0)]);
  const samples = {
    records: [
      readFileSync(scratch('kind.games')),
      readFileSync(scratch('kind.csv')),
      Buffer.concat([1, 2, 3, 4].map(frame)),
    ],
    library: [
      releasedSample('library.jsonl.gz'),
      Buffer.from(review),
      Buffer.from(`\uFEFF${review}`, 'utf16le'),
      readFileSync(scratch('kind.html')),
    ],
    bot: [playerFile('dt20'), playerFile('apprentice').subarray(0, 9000)],
    picture: [readFileSync(new URL('../../../docs/images/review.png', import.meta.url)).subarray(0, 99)],
    video: [Buffer.from('\0\0\0 ftypisom')],
  };
  const holdsFrames = (head: Uint8Array) => Promise.resolve(engine.ask('holds_frames', {}, head));
  for (const [kind, contents] of Object.entries(samples)) {
    for (const content of contents.flatMap((bytes) => (bytes[0] === 0x1f ? [bytes] : [bytes, gzipSync(bytes)]))) {
      for (const name of ['a.mp4', 'a.jsonl (1).gz', 'a.png', 'a.csv', 'a'])
        expect(
          await kindOf(new File([new Uint8Array(content)], name), holdsFrames),
          `${String(content.subarray(0, 20))} as ${name}`,
        ).toBe(kind);
    }
  }
  expect(await kindOf(new File([], 'empty (1).games'), holdsFrames)).toBe('records');
});

test('a message names fields, not flags, and a field keeps to its range', () => {
  expect(withoutFlags('--quick-tap needs --taps das')).toBe('“Quick taps” needs “Hands” das');
  expect(withoutFlags('level is 256; expected 0 to 255')).toBe('“Level” is 256; expected 0 to 255');
  expect(withoutFlags('my--level.mp4: it is cut off')).toBe('my--level.mp4: it is cut off');
  const faults = ['', '255', '256', '1.5', 'x'].map((text) => faultIn(text, REQUESTS.play.level));
  expect(faults).toEqual([undefined, undefined, ...Array<string>(3).fill('Type a whole number from 0 to 255.')]);
});

test('a reading that was stopped is part of its game, and the same seed played otherwise is not', () => {
  const game = Array.from({ length: 12 }, (_, frame) => ({ board: EMPTY_BOARD, cells: `19:${frame}`, frame }));
  const strayed = (at: number) => game.slice(0, 10).map((move, index) => (index < at ? move : { ...move, frame: 99 }));
  expect(isBeginningOf(game.slice(0, 10), game, false)).toBe(true);
  expect(isBeginningOf(game, game.slice(0, 10), false)).toBe(false);
  expect([isBeginningOf(strayed(8), game, true), isBeginningOf(strayed(8), game, false)]).toEqual([true, false]);
  expect(isBeginningOf(strayed(5), game, true)).toBe(false);
});

test('a video shows a move with its piece or without, and not with another stack', () => {
  const move = { board: stack('1100000000', '1111111110', '1111111110'), cells: '16:2 16:3 17:2 17:3' };
  expect(showsMove(move.board, move)).toBe(true);
  expect(showsMove(stack('0011000000', '1111000000', '1111111110', '1111111110'), move)).toBe(true);
  expect(showsMove(stack('0000000110', '1111111110', '1111111110'), move)).toBe(false);
});

describe('a replay', () => {
  const at = (...times: number[]) => times.map((seconds) => ({ seconds, frame: 0 }));

  test('keeps two games in step', () => {
    const playhead = new Playhead([at(1, 2, 3), at(1.5, 4)]);
    const indices = playhead.steps.map((_, step) => (playhead.goTo(step), [playhead.indexOn(0), playhead.indexOn(1)]));
    expect(indices).toEqual([
      [0, -1],
      [0, 0],
      [1, 0],
      [2, 0],
      [2, 1],
    ]);
    playhead.goToTime(2.5);
    expect(playhead.seconds).toBe(2);
  });

  test('has a clock also where the record has none', () => {
    expect(lockTimes([0, 0, 0].map((frame) => ({ seconds: null, frame })))).toEqual([1, 2, 3]);
    expect(lockTimes([60, 180].map((frame) => ({ seconds: null, frame })))).toEqual([1, 3]);
  });

  test('lets a piece fall evenly between its shifts', () => {
    const path = [
      { cells: '0:5', seconds: 0 },
      { cells: '4:6', seconds: 1 },
      { cells: '14:6', seconds: 2 },
    ];
    expect([0, 0.5, 1, 1.5, 9].map((seconds) => placeOn(path, seconds))).toEqual(['0:5', '2:5', '4:6', '9:6', '14:6']);
  });
});

test("the next piece's place is drawn where it lies before the clear", () => {
  expect(beforeClears('19:0 18:0', stack('1111111100'), '18:8 18:9 19:8 19:9')).toBe('18:0 17:0');
});

test("a line gets the game's pieces up to a gap, and the engine's lines and points", async () => {
  const engine = engineWith('dt20');
  const start = { board: stack('1111111110'.repeat(4)), piece: 'I', next: 'O', level: '18', lines: '10' };
  const dealt = ['IO', 'OT', 'TS', 'ZZ'].map(([piece = '', next = '']) => ({ piece, next, after_gap: piece === 'Z' }));
  const line = new Line(start, dealt, (settings) => Promise.resolve(engine.ask('tryMove', { settings })));
  await line.play('16:9 17:9 18:9 19:9');
  expect(line.position).toMatchObject({ board: EMPTY_BOARD, piece: 'O', next: 'T', lines: '14', score: '22800' });
  await line.play('18:0 18:1 19:0 19:1');
  expect([line.position.next, line.isPastTheGame]).toEqual(['S', false]);
  await line.play('18:5 19:4 19:5 19:6');
  expect([line.position.piece, line.isPastTheGame]).toEqual(['S', true]);
  line.cutTo(0);
  expect(line.position).toBe(start);
});
