// Prints the figures of video and Live for docs/figures.md. They depend on the machine, so no test holds them.
// VIDEOS lists files, split by spaces. For Live, each needs its truth beside it as a .csv file.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';

import type { Browser } from '@playwright/test';

import type { Seen } from '../src/shared/video/protocol';
import { named } from '../tests/coach';
import { expect, saved, test } from '../tests/fixtures';
import {
  ffmpeg,
  keyOf,
  placementsOfGames,
  readInPage,
  rowsOf,
  scraped,
  type Scratch,
  singleFile,
} from '../tests/video';
import { cpuOf, processesOf } from './processes';

const VIDEOS = process.env.VIDEOS?.split(/\s+/).filter(Boolean) ?? [];
const STAMP_BITS = 14;

const addressOf = (scratch: Scratch, tab: string) => `${pathToFileURL(singleFile(scratch)).href}#${tab}`;

/** In seconds, of the children that have ended. */
function cpuOfChildren(): number {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]?.split(' ').slice(13) ?? [];
  return (Number(user) + Number(system)) / 100;
}

/** The most that the largest tab, with its workers, has had in memory. */
async function peakMegabytes(browser: Browser): Promise<number> {
  const tabs = (await processesOf(browser)).filter(({ type }) => type === 'renderer');
  const peakOf = (id: number) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]);
  return Math.round((Math.max(...tabs.map(({ id }) => peakOf(id))) * 1024) / 1e6);
}

interface Log {
  /** When each frame reached the page, by the number that is stamped on it. */
  seen: number[];
  graded: { board?: string; cells?: string; time: number }[];
}

/** Runs in the page. */
function logFramesAndGrades(stampBits: number): void {
  const log: Log = Object.assign(window, { seen: [], graded: [] });
  window.Worker = class extends Worker {
    constructor(address: string | URL) {
      super(address);
      this.addEventListener('message', ({ data }: MessageEvent<{ reply?: Partial<Seen> | null }>) => {
        for (const { moves } of data.reply?.graded ?? []) log.graded.push({ ...moves.at(-1), time: performance.now() });
      });
    }
    override postMessage(message: { request?: { call: string }; bytes: Uint8Array }): void {
      if (message.request?.call === 'see') {
        let stamp = 0;
        for (let bit = 0; bit < stampBits; bit++) stamp |= Number((message.bytes[4 * bit + 2] ?? 0) > 128) << bit;
        log.seen[stamp] = performance.now();
      }
      super.postMessage(message);
    }
  };
}

for (const video of VIDEOS) {
  test(`reading ${basename(video)}`, async ({ page, browser, scratch }) => {
    await page.goto(addressOf(scratch, 'review'), { waitUntil: 'networkidle' });
    const before = { wall: performance.now(), cpu: cpuOfChildren() };
    const expected = scraped(scratch, video);
    const line = { wall: performance.now() - before.wall, cpu: cpuOfChildren() - before.cpu };
    const start = { cpu: await cpuOf(browser), wall: performance.now() };
    const { bytes } = await readInPage(page, video);
    const took = { wall: performance.now() - start.wall, cpu: (await cpuOf(browser)) - start.cpu };
    const seconds = ({ wall, cpu }: typeof took) => `${(wall / 1000).toFixed(1)} s (${cpu.toFixed(1)} CPU s)`;
    console.log(`${expected.length} placements: ${seconds(line)} by scrape, ${seconds(took)} in the page`);
    expect(placementsOfGames(scratch, bytes)).toEqual(expected);
  });

  test(`an hour of ${basename(video)}`, async ({ page, browser, scratch }) => {
    test.setTimeout(0);
    ffmpeg('-stream_loop', '-1', '-i', video, '-t', '3600', '-c', 'copy', scratch('hour.mp4'));
    await page.goto(addressOf(scratch, 'review'));
    const placements = placementsOfGames(scratch, (await readInPage(page, scratch('hour.mp4'))).bytes);
    console.log(`${placements.length} placements read, with a peak of ${await peakMegabytes(browser)} MB`);
    await expect(page.locator('.title h1')).toBeVisible({ timeout: 0 });
    console.log(`and reviewed, with a peak of ${await peakMegabytes(browser)} MB, in ${await cpuOf(browser)} CPU s`);
  });

  test(`live from ${basename(video)}`, async ({ page, context, browser, scratch }) => {
    const truth = rowsOf(video.replace(/\.\w+$/, '.csv'));
    const probe = [
      '-v',
      'error',
      '-select_streams',
      'v',
      '-show_entries',
      'stream=r_frame_rate,duration',
      '-of',
      'csv=p=0',
    ];
    const [frames = 0, per = 1, length = 0] = String(execFileSync('ffprobe', [...probe, video]))
      .split(/[/,]/)
      .map(Number);
    // Each frame has its number in its corner, in bits of 4x4 pixels. Two seconds of black come first, and five last.
    const bits = [...Array(STAMP_BITS).keys()].map(
      (bit) => `drawbox=${4 * bit}:0:4:4:white:fill:enable='mod(floor(n/${2 ** bit}),2)'`,
    );
    const to720p = 'fps=30:round=up,scale=1280:720:force_original_aspect_ratio=decrease,pad=1280:720:-1:-1';
    const filters = [to720p, 'tpad=start=60:stop=150', `drawbox=0:0:${4 * STAMP_BITS}:4:black:fill`, ...bits];
    ffmpeg('-i', video, '-vf', filters.join(), '-pix_fmt', 'yuv420p', scratch('camera.y4m'));

    await page.addInitScript(logFramesAndGrades, STAMP_BITS);
    await context.grantPermissions(['camera']);
    await page.goto(addressOf(scratch, 'live'));
    const cpu = await cpuOf(browser);
    await named(page, 'Capture card or camera').click();
    await named(page, 'Streamer view').click();
    const isOver = (count: number) => (window as unknown as Log).seen.length > count;
    await page.waitForFunction(isOver, 30 * (length + 4), { polling: 500, timeout: 0 });
    await page.keyboard.press('Escape');
    await named(page, 'Stop').click();
    await expect(page.locator('#live-status')).toContainText('Stopped');
    const used = (await cpuOf(browser)) - cpu;
    rmSync(scratch('camera.y4m'));

    const kept: string[] = [];
    for (const save of await page.locator('#live-games').getByRole('button', { name: 'Save' }).all()) {
      kept.push(...placementsOfGames(scratch, await saved(save)));
    }
    const { seen, graded } = await page.evaluate((): Log => {
      const { seen, graded } = window as unknown as Log;
      return { seen, graded };
    });
    const keys = truth.map(keyOf);
    const delays = truth.flatMap((row) => {
      const locked = seen.slice(60 + Math.ceil((30 * Number(row.frame) * per) / frames)).find(Boolean) ?? 0;
      return graded.filter((move) => keyOf(move) === keyOf(row)).map(({ time }) => Math.round(time - locked));
    });
    delays.sort((one, other) => one - other);
    const tally = (read: string[]) => {
      const wrong = read.filter((key) => !keys.includes(key));
      return `${keys.filter((key) => read.includes(key)).length} and ${wrong.length} wrong`;
    };
    console.log(`of ${keys.length}: graded ${tally(graded.map(keyOf))}, kept ${tally(kept)}`);
    console.log(`grades after ${delays[delays.length >> 1] ?? 0} ms (median); slowest ${delays.slice(-5).join(', ')}`);
    console.log(`${seen.filter(Boolean).length} of ${seen.length} frames, ${used.toFixed(1)} CPU s`);
  });
}
