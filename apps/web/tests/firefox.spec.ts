// Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer.
import { pathToFileURL } from 'node:url';

import { type ElementHandle, launch } from 'puppeteer-core';

import type { Site } from '../src/shared/site_files';
import { expect, test } from './fixtures';
import { onPath } from './program';
import { clip, placementsOfReview, scraped, singleFile } from './video';

test('Firefox plays, reviews and reads a video, from disk', async ({ scratch, request }) => {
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
    await page.goto(`${pathToFileURL(singleFile(scratch)).href}?mode=play&level=0&seed=3`, { timeout: 0 });
    await expect.poll(textOf('#person .banner')).toBe('Tap or press Enter');
    await page.keyboard.press('Enter');
    await expect.poll(textOf('#pause')).toBe('Pause');
    await page.keyboard.down('ArrowDown');
    await expect.poll(textOf('#person [data-figure=Score] dd')).not.toBe('0');
    await page.click('#review-mine');
    await expect.poll(textOf('#review h1')).toMatch(/^Your game/);

    await ((await page.$('#review-file')) as ElementHandle<HTMLInputElement>).uploadFile(clip(scratch));
    await expect.poll(textOf('#review h1')).toBe('clip.mp4');
    await expect.poll(() => page.$('canvas[aria-label^="The video at"]')).not.toBeNull();
    const json = await page.evaluate(
      () =>
        new Promise<string>((resolve) => {
          URL.createObjectURL = (blob) => {
            resolve((blob as Blob).text());
            return '#review';
          };
          HTMLAnchorElement.prototype.click = () => undefined;
          document.getElementById('review-json')?.click();
        }),
    );
    expect(placementsOfReview(json)).toEqual(scraped(scratch, clip(scratch)));
    expect(await textOf('#no-live')()).toContain('Live needs');
    expect(await textOf('#notice')()).toBe('');
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
