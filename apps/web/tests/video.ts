import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

import type { Page } from '@playwright/test';

import type { Review } from '../src/shared/engine/coach_protocol';
import type { FromVideoWorker, VideoGames } from '../src/shared/video/protocol';
import { choose } from './coach';
import { longbar } from './program';

export type Scratch = (name: string) => string;

export function ffmpeg(...words: string[]): void {
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...words]);
}

/** A few seconds of a game, filmed once for all the tests, with its truth in clip.csv. */
export function clip(scratch: Scratch): string {
  const path = scratch('clip.mp4');
  if (existsSync(path)) return path;
  const game = ['--player', 'dt20', '--level', '19', '--taps', '15', '--max-lines', '3', '--seed', '2', '--json'];
  longbar('play', ...game, '--video', scratch('full.mp4'), '--record', scratch('clip.csv'));
  const small = ['-vf', 'fps=30,scale=-2:240:flags=area', '-g', '30', '-movflags', 'faststart'];
  ffmpeg('-i', scratch('full.mp4'), ...small, '-preset', 'superfast', '-crf', '15', path);
  return path;
}

/** The clip in another form, by FFmpeg's options. */
export function variant(scratch: Scratch, name: string, options: string): string {
  ffmpeg('-i', clip(scratch), ...options.split(' '), scratch(name));
  return scratch(name);
}

/** An MP4 that is to be shown with (x, y) at (ax + cy, bx + dy). FFmpeg's versions set that by different options. */
export function withMatrix(mp4: string, a: number, b: number, c: number, d: number): Buffer {
  const bytes = readFileSync(mp4);
  const matrix = bytes.lastIndexOf('tkhd') + 44;
  for (const [index, value] of [a, b, 0, c, d].entries()) bytes.writeInt32BE(value << 16, matrix + 4 * index);
  return bytes;
}

/** Gives a video to the Review tab, and returns what the page's own reader makes of it, before that is judged. */
export async function readInPage(page: Page, video: string): Promise<VideoGames> {
  await page.evaluate(() => {
    const games = new Promise((resolve, reject) => {
      window.Worker = class extends Worker {
        constructor(address: string | URL) {
          super(address);
          this.addEventListener('message', ({ data }: MessageEvent<FromVideoWorker>) => {
            if ('games' in data) resolve(data.games);
            if ('undecodable' in data) reject(new Error(data.error));
          });
        }
      };
    });
    Object.assign(window, { games });
  });
  await choose(page, video);
  return page.evaluate(() => (window as unknown as { games: Promise<VideoGames> }).games);
}

export function singleFile(scratch: Scratch): string {
  const path = scratch('longbar.html');
  if (!existsSync(path)) longbar('serve', '--out', path);
  return path;
}

export function rowsOf(csv: string): Record<string, string>[] {
  const [header = [], ...rows] = readFileSync(csv, 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.trim().split(','));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column] ?? ''])));
}

/** A placement is known by its board and its cells, in any order. */
export const keyOf = ({ board = '', cells = '' }: { board?: string; cells?: string }): string =>
  `${board} ${cells.split(' ').sort().join(' ')}`;

export const placementsIn = (csv: string): string[] => rowsOf(csv).map(keyOf);

export const placementsOfReview = ({ games }: Review): string[] => games.flatMap(({ moves }) => moves.map(keyOf));

export function placementsOfGames(scratch: Scratch, bytes: Uint8Array): string[] {
  writeFileSync(scratch('read.games'), bytes);
  longbar('convert', scratch('read.games'), '--out', scratch('read.csv'));
  return placementsIn(scratch('read.csv'));
}

/** What the command line reads in a video. */
export function scraped(scratch: Scratch, video: string): string[] {
  longbar('scrape', video, '--out', scratch('scraped.csv'));
  return placementsIn(scratch('scraped.csv'));
}
