// Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer.
import { pathToFileURL } from 'node:url';

import { type ElementHandle, launch } from 'puppeteer-core';

import type { Review } from '../src/shared/engine/coach_protocol';
import type { Site } from '../src/shared/site_files';
import { expect, test } from './fixtures';
import { onPath } from './program';
import { clip, placementsOfReview, scraped, singleFile } from './video';

test('Firefox plays, shows the example and reads a video, from disk', async ({ scratch, request }) => {
  const executablePath = process.env.FIREFOX ?? onPath('firefox-esr') ?? onPath('firefox');
  test.skip(!executablePath, 'Firefox is not installed');
  const { unavailable } = (await (await request.get('site.json')).json()) as Site;
  test.skip(unavailable.video !== '', unavailable.video);

  // Firefox 140 lacks a command that Puppeteer needs to set a viewport.
  const args = ['--offline', '--width=1280', '--height=900'];
  const browser = await launch({ browser: 'firefox', executablePath, timeout: 0, args, defaultViewport: null });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on('pageerror', (error) => faults.push(error));
    const textOf = (selector: string) => () => page.evaluate((s) => document.querySelector(s)?.textContent, selector);
    const address = pathToFileURL(singleFile(scratch)).href;
    const show = async (hash: string, selector: string) => {
      await page.evaluate((wanted) => (location.hash = wanted), hash);
      return page.waitForSelector(selector);
    };
    await page.goto(`${address}?player=dt20&speed=0&max-lines=4`, { timeout: 0 });
    await expect.poll(async () => Number(await textOf('#bot [data-figure=Lines] dd')())).toBeGreaterThan(3);
    await show('review?example=game', '.card.best:not(.stale)');
    await page.click('.ways .primary');
    await page.waitForSelector('.picker-pad[data-cells]');
    await page.keyboard.press('Enter');
    await page.waitForSelector('.tried .grade');

    await ((await show('review?new', '.drop-zone input')) as ElementHandle<HTMLInputElement>).uploadFile(clip(scratch));
    await expect.poll(textOf('.title h1')).toBe('clip.mp4');
    await page.click('.about .tabs button:last-child');
    await page.waitForSelector('.about .fields');
    await expect.poll(() => page.$('canvas[aria-label^="The video at"]')).not.toBeNull();
    const json = await page.evaluate(
      () =>
        new Promise<string>((resolve) => {
          URL.createObjectURL = (blob) => {
            resolve((blob as Blob).text());
            return '#review';
          };
          HTMLAnchorElement.prototype.click = () => undefined;
          [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'Save as JSON')?.click();
        }),
    );
    expect(placementsOfReview(JSON.parse(json) as Review)).toEqual(scraped(scratch, clip(scratch)));
    await show('live', '#no-live');
    expect(await textOf('#no-live')()).toContain('Live needs');
    expect(await textOf('#notice')()).toBe('');
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
