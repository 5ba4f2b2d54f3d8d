// Files as recorders and editors leave them. The page must read each as the command line does.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

import type { Page } from '@playwright/test';

import { ask, choose, reviewOf, settled } from './coach';
import { expect, needs, test } from './fixtures';
import { longbar } from './program';
import { clip, ffmpeg, keyOf, readInPage, scraped, type Scratch, variant, withMatrix } from './video';

interface Read {
  placements: string[];
  /** In hundredths of a second. */
  times: number[];
  warnings: string[];
}

function gamesIn(file: string, warnings: string[] = []): Read {
  const moves = reviewOf(file, '--player', 'dt20').games.flatMap((game) => game.moves);
  return {
    placements: moves.map(keyOf),
    times: moves.map(({ seconds }) => Math.round(100 * (seconds ?? NaN))),
    warnings,
  };
}

test.beforeEach(async ({ page }) => {
  await needs(page, 'video');
  await page.goto('#review');
  await ask(page, 'Judge', 'dt20');
});

/** The page and the command line must store the same bytes, and warn in the same words. */
async function agreed(page: Page, scratch: Scratch, file: string): Promise<Read> {
  const line = JSON.parse(longbar('scrape', file, '--out', scratch('line.games'), '--json')) as { warnings: string[] };
  const { bytes, warnings } = await readInPage(page, file);
  expect(Buffer.from(bytes).toString('hex'), file).toBe(readFileSync(scratch('line.games'), 'hex'));
  expect(warnings, file).toEqual(line.warnings.map((warning) => warning.replace(file, basename(file))));
  return gamesIn(scratch('line.games'), warnings);
}

function written(scratch: Scratch, name: string, ...parts: Uint8Array[]): string {
  writeFileSync(scratch(name), Buffer.concat(parts));
  return scratch(name);
}

const still = (page: Page): Promise<string> =>
  page.getByRole('img', { name: /^The video at/ }).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

test('a clock that starts again, jumps or wraps gives the times and frames of a plain one', async ({
  page,
  scratch,
}) => {
  const lastStill = async (file: string) => {
    await expect(page.locator('.title h1')).toHaveText(basename(file));
    await settled(page);
    await page.keyboard.press('End');
    const time = /\d+:\d\d/.exec(await page.locator('.move-card h2').innerText())?.[0] ?? 'a time';
    await expect(page.getByRole('img', { name: `The video at ${time}` })).toBeVisible();
    return still(page);
  };
  const plain = await agreed(page, scratch, clip(scratch));
  const plainStill = await lastStill(clip(scratch));
  const parts = ['-f', 'segment', '-segment_frames', '60,120', '-reset_timestamps', '1'];
  ffmpeg('-i', clip(scratch), '-c', 'copy', ...parts, scratch('part%d.ts'));
  ffmpeg('-i', scratch('part2.ts'), '-c', 'copy', '-output_ts_offset', '5000', scratch('late.ts'));
  const joined = ['part0.ts', 'part1.ts', 'late.ts'].map((name) => readFileSync(scratch(name)));
  for (const file of [
    variant(scratch, 'wrap.ts', '-c copy -output_ts_offset 95439'),
    written(scratch, 'joined.ts', ...joined),
  ]) {
    expect(await agreed(page, scratch, file)).toEqual(plain);
    expect(await lastStill(file)).toBe(plainStill);
  }
  const from = (file: string) => {
    longbar('scrape', file, '--from', '4.5', '--out', scratch('from.games'));
    return gamesIn(scratch('from.games'));
  };
  expect(from(scratch('joined.ts'))).toEqual(from(clip(scratch)));
});

test('RGB, a flip with a turn, and sound that outlasts the picture change nothing', async ({ page, scratch }) => {
  const expected = scraped(scratch, clip(scratch));
  const transposed = variant(scratch, 'transposed.mp4', '-vf transpose=cclock_flip -preset ultrafast -crf 15');
  for (const file of [
    variant(scratch, 'rgb.mkv', '-c:v libx264rgb -preset ultrafast -qp 0'),
    written(scratch, 'flipped.mp4', withMatrix(transposed, 0, 1, 1, 0)),
    variant(scratch, 'sound.mkv', '-f lavfi -i sine=d=30:r=8000 -c:v copy -c:a flac'),
  ]) {
    expect(await agreed(page, scratch, file), file).toMatchObject({ placements: expected, warnings: [] });
  }
});

test('an edit list hides what it trims, at either end and in an open group of pictures', async ({ page, scratch }) => {
  const all = scraped(scratch, clip(scratch));
  const open = variant(
    scratch,
    'open.mp4',
    '-preset superfast -crf 15 -x264-params open-gop=1:keyint=30:b-adapt=0:scenecut=0',
  );
  ffmpeg('-ss', '2.4', '-i', open, '-c', 'copy', scratch('trimmed.mp4'));
  const bytes = readFileSync(scratch('trimmed.mp4'));
  bytes.writeUInt32BE(4000, bytes.lastIndexOf('elst') + 12);
  const { placements, times, warnings } = await agreed(page, scratch, written(scratch, 'trimmed.mp4', bytes));
  expect(placements.length).toBeGreaterThan(1);
  expect(all.slice(1, -1)).toEqual(expect.arrayContaining(placements));
  expect(Math.max(...times)).toBeLessThan(400);
  expect(warnings).toEqual([]);
});

test('a file that a crash has cut off is read up to there, with a warning', async ({ page, scratch }) => {
  const cut = (name: string, options: string) => {
    const whole = readFileSync(variant(scratch, name, options));
    return written(scratch, name, whole.subarray(0, Math.floor(0.65 * whole.length) | 1));
  };
  for (const [file, warning] of [
    [cut('fragments.mp4', '-c copy -movflags frag_keyframe+empty_moov'), /: it is cut off at 0:0\d$/],
    [cut('stream.ts', '-c copy'), /: it is cut off at 0:0\d$/],
    [cut('whole.mkv', '-c copy'), /: it is cut off at 0:0\d of 0:\d\d$/],
  ] as const) {
    const { placements, warnings } = await agreed(page, scratch, file);
    expect(placements.length).toBeGreaterThan(1);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  }
  const fragments = readFileSync(scratch('fragments.mp4'));
  const inHeader = written(scratch, 'header.mp4', fragments.subarray(0, fragments.lastIndexOf('moof') + 40));
  expect((await agreed(page, scratch, inHeader)).warnings).toEqual([expect.stringContaining('it is cut off at')]);
  const plain = cut('index_last.mp4', '-c copy');
  const advice = /index_last.mp4: it is an MP4 that was cut off before its index.*a fragmented MP4 or an MKV/;
  expect(() => longbar('scrape', plain)).toThrow(advice);
  await choose(page, plain);
  await expect(page.getByRole('alert')).toContainText(advice);
});
