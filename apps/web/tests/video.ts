import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

import type { Review } from '../src/coach/protocol';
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

export const placementsOfReview = (json: string | Buffer): string[] =>
  (JSON.parse(String(json)) as Review).games.flatMap(({ moves }) => moves.map(keyOf));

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
