import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';

import type { Page } from '@playwright/test';

import { ask, choose, isGuarded, linked, named, savedReview, settled, tab } from './coach';
import { expect, figure, needs, numberIn, saved, test, upload } from './fixtures';
import { longbar } from './program';
import {
  clip,
  ffmpeg,
  placementsIn,
  placementsOfReview,
  scraped,
  type Scratch,
  singleFile,
  variant,
  withMatrix,
} from './video';

test.beforeEach(({ page }) => needs(page, 'video'));

async function openFromDisk(page: Page, scratch: Scratch, rest = '#review'): Promise<void> {
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(singleFile(scratch)).href + rest);
}

/** With a quick judge, since only the placements matter here. */
async function read(page: Page, file: string | ReturnType<typeof upload>): Promise<string[]> {
  await page.evaluate(() => (location.hash = 'review?new'));
  await ask(page, 'Judge', 'dt20');
  await choose(page, file);
  await expect(page.locator('.title h1')).toHaveText(typeof file === 'string' ? basename(file) : file.name);
  await settled(page);
  return placementsOfReview(await savedReview(page));
}

test('the single file is small, keeps its licences, and works from disk without a network', async ({
  page,
  scratch,
}) => {
  expect(statSync(singleFile(scratch)).size).toBeLessThan(14e6);
  await openFromDisk(page, scratch, '?speed=0&max-lines=2');
  await expect(page.locator('#bot .banner')).toHaveText('Reached the line cap');
  expect(await numberIn(figure(page, 'Lines'))).toBeGreaterThanOrEqual(2);
  await page.getByRole('link', { name: "Longbar's home" }).click();
  await page.getByText('Licences').click();
  await expect(page.locator('#licences')).toContainText(/chart\.js 3.*MIT.*mediabunny 1.*Mozilla Public License/s);

  const placements = await read(page, clip(scratch));
  expect(placements.length).toBeGreaterThan(5);
  expect(placements).toEqual(scraped(scratch, clip(scratch)));
  await expect(page.getByRole('img', { name: /^The video at/ })).toBeVisible();
  expect(String(await saved(named(page, 'Save as HTML')))).toContain('clip.mp4');
  await page.reload();
  await tab(page, 'Library');
  await expect(page.locator('#library')).toContainText('clip.mp4');
});

test('other containers, codecs, pixel formats and a phone’s rotation read alike', async ({ page, scratch }) => {
  const expected = scraped(scratch, clip(scratch));
  const sideways = variant(scratch, 'sideways.mp4', '-vf transpose=clock -preset ultrafast -crf 15');
  await openFromDisk(page, scratch);
  for (const file of [
    variant(scratch, 'late.mkv', '-c copy -output_ts_offset 100'),
    variant(scratch, 'full.mov', '-pix_fmt yuvj444p -preset ultrafast -crf 15'),
    variant(scratch, 'deep.webm', '-pix_fmt yuv420p10le -deadline realtime -cpu-used 8 -crf 20 -b:v 0 -live 1'),
    upload('phone.mp4', withMatrix(sideways, 0, -1, 1, 0)),
  ]) {
    expect(await read(page, file)).toEqual(expected);
  }
});

test('a damaged video gets a message, and what could be read is kept', async ({ page, scratch }) => {
  const whole = readFileSync(clip(scratch));
  const truth = placementsIn(scratch('clip.csv'));
  const cut = (bytes: Buffer) => bytes.subarray(0, Math.floor(0.65 * bytes.length));
  const middle = Math.floor(0.6 * whole.length);
  await openFromDisk(page, scratch);
  for (const file of [
    upload('cut.mp4', cut(whole)),
    upload('hole.mp4', Buffer.from(whole).fill(0xff, middle, middle + 2000)),
  ]) {
    const placements = await read(page, file);
    await expect(page.locator('.title')).toContainText(
      new RegExp(`${file.name}: (it is (damaged or )?cut off at|player 1 was not read from) 0:0`),
    );
    expect(placements.length).toBeGreaterThan(1);
    expect(truth).toEqual(expect.arrayContaining(placements));
  }
  ffmpeg('-f', 'lavfi', '-i', 'testsrc=d=1', '-pix_fmt', 'yuv420p', scratch('other.mp4'));
  const refusals: [ReturnType<typeof upload>, string][] = [
    [upload('empty.mp4', ''), 'the file is empty'],
    [upload('text.mp4', 'This is no video.'), 'expected an MP4'],
    [upload('other.mp4', readFileSync(scratch('other.mp4'))), 'no Tetris field'],
    [upload('tiny.mp4', readFileSync(variant(scratch, 'tiny.mp4', '-t 0.1 -s 8x8'))), 'its picture is 8x8'],
  ];
  for (const [file, reason] of refusals) {
    await choose(page, file);
    await expect(page.getByRole('alert')).toContainText(`${file.name}: ${reason}`);
  }
});

test('a codec that the browser lacks goes to the server, or else gets advice', async ({ page, scratch }) => {
  const file = variant(scratch, 'lossless.mkv', '-c:v ffv1');
  await page.goto('#review');
  expect(await read(page, file)).toEqual(scraped(scratch, file));
  expect(readdirSync(scratch('uploads'))).toEqual([]);
  await openFromDisk(page, scratch);
  await choose(page, file);
  await expect(page.getByRole('alert')).toContainText(/^lossless.mkv: this browser cannot decode.*ffmpeg -i/);
  await choose(page, variant(scratch, 'mpeg2.ts', '-t 1 -c:v mpeg2video'));
  await expect(page.getByRole('alert')).toContainText(/^mpeg2.ts: this browser cannot decode.*ffmpeg -i/);
});

test('a long video is read on while the user looks around, and one that is stopped counts once', async ({
  page,
  scratch,
}) => {
  const long = scratch('long.mp4');
  ffmpeg('-stream_loop', '200', '-i', clip(scratch), '-c', 'copy', long);
  await page.goto('#review');
  await choose(page, long);
  await expect(page.getByRole('img', { name: 'The fields that were found' })).toBeVisible();
  await named(page, 'Cancel').click();
  await expect.poll(() => page.workers()).toHaveLength(0);
  expect(await isGuarded(page)).toBe(false);

  const whole = await read(page, clip(scratch));
  expect((await read(page, variant(scratch, 'part.mp4', '-t 6 -c copy'))).length).toBeLessThan(whole.length);
  await tab(page, 'Library');
  await expect(page.locator('#library-list tbody th')).toHaveText(['clip.mp4']);

  await choose(page, long);
  await expect(page.locator('.intake [role=status]')).toHaveText(/of \d\d:\d\d, 1 field, ([5-9]|\d\d+) pieces/);
  await tab(page, 'Library');
  await linked(page, 'clip.mp4').click();
  await expect(page.locator('.title h1')).toHaveText('clip.mp4');
  expect(await isGuarded(page)).toBe(true);
  await linked(page, 'New review').click();
  await named(page, 'Stop here').click();
  await named(page, 'Open it').click();
  await expect(page.locator('.title')).toContainText('long.mp4: the reading was stopped at');
});

test('the video runs beside the replay, and on a later visit only the same game is taken for it', async ({
  page,
  scratch,
}) => {
  await page.goto('#review');
  await read(page, clip(scratch));
  await named(page, 'First move').click();
  await named(page, 'Replay').click();
  await expect(page.getByRole('img', { name: /^The video at 0:0[4-9]/ })).toBeVisible();
  await page.reload();
  await tab(page, 'Library');
  await linked(page, 'clip.mp4').click();
  longbar(
    'play',
    '--player',
    'dt20',
    '--level',
    '19',
    '--max-lines',
    '3',
    '--seed',
    '7',
    '--video',
    scratch('another.mp4'),
    '--json',
  );
  await page.getByLabel('Show the video').setInputFiles(upload('clip.mp4', readFileSync(scratch('another.mp4'))));
  await expect(page.getByRole('alert')).toContainText('clip.mp4 does not show this game');
  await page.getByLabel('Show the video').setInputFiles(variant(scratch, 'renamed.mkv', '-c copy'));
  await expect(page.getByRole('img', { name: /^The video at/ })).toBeVisible();
});
