import { pathToFileURL } from 'node:url';

import type { Page } from '@playwright/test';

import { named, tab } from './coach';
import { expect, figure, needs, saved, test } from './fixtures';
import { placementsIn, placementsOfGames, type Scratch, singleFile, variant } from './video';

/** Chromium's fake camera plays camera.y4m over and over. The page's own `track` is left where a test can end it. */
async function openWithCamera(page: Page, scratch: Scratch, filter = 'tpad=stop_duration=1'): Promise<void> {
  await needs(page, 'video');
  variant(scratch, 'camera.y4m', `-vf ${filter}`);
  await page.addInitScript(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await ask(wanted);
      addEventListener('unplug', () => stream.getTracks()[0]?.stop());
      return stream;
    };
  });
  await page.goto(`${pathToFileURL(singleFile(scratch)).href}#live`);
}

test('games are graded as they go, shown to a stream, and kept when the camera is unplugged', async ({
  page,
  context,
  scratch,
}) => {
  await openWithCamera(page, scratch);
  await context.grantPermissions(['camera']);
  await named(page, 'Capture card or camera').click();
  await expect(page.locator('#live-status')).toHaveText('Watching 1 field.');
  await named(page, 'Streamer view').click();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(0, 255, 0)');
  await expect(page.getByRole('navigation')).toBeHidden();
  await expect(page.locator('.latest .grade')).toBeVisible();
  await expect(figure(page, 'Accuracy')).toHaveText(/^\d+\.\d%$/);
  await page.keyboard.press('Escape');
  await expect(page.locator('.live-panel')).toContainText(/Game [2-9], [2-9] moves/);

  await page.evaluate(() => dispatchEvent(new Event('unplug')));
  await expect(page.getByRole('alert')).toContainText(/was disconnected. What was read is kept: [2-9] games/);
  const truth = placementsIn(scratch('clip.csv'));
  for (const game of await page.locator('#live-games li').all()) {
    await expect(game).toContainText('in the library');
    const placements = placementsOfGames(scratch, await saved(game.getByRole('button', { name: 'Save' })));
    expect(truth).toEqual(expect.arrayContaining(placements));
  }
  await tab(page, 'Library');
  await expect(page.locator('#library')).toContainText(/Live \d{4}-/);
});

test('a picture of another shape than 16:9 is not cropped', async ({ page, context, scratch }) => {
  await openWithCamera(page, scratch, 'trim=3:3.5,setpts=PTS-STARTPTS,scale=1440:1080:flags=neighbor');
  await context.grantPermissions(['camera']);
  await named(page, 'Capture card or camera').click();
  await expect(page.locator('#live-status')).toHaveText('Watching 1 field.');
  const picture = page.locator('#live-picture video');
  expect(await picture.evaluate((video: HTMLVideoElement) => video.videoWidth / video.videoHeight)).toBe(4 / 3);
});

test('a refused camera and full storage get a message, and the game can still be saved', async ({ page, scratch }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await openWithCamera(page, scratch);
  await page.context().grantPermissions([]);
  await named(page, 'Capture card or camera').click();
  await expect(page.getByRole('alert')).toContainText('not allowed to use the camera');

  await page.context().grantPermissions(['camera']);
  await named(page, 'Capture card or camera').click();
  await expect(page.locator('.latest .grade')).toBeVisible();
  await named(page, 'Stop').click();
  await expect(page.getByRole('alert')).toContainText('storage is full');
  const game = page.locator('#live-games li').first();
  await expect(game).toContainText('not stored');
  expect(placementsOfGames(scratch, await saved(game.getByRole('button', { name: 'Save' })))).not.toHaveLength(0);
});
