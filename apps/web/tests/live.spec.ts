import { pathToFileURL } from 'node:url';

import type { Page } from '@playwright/test';

import { isGuarded, named, tab } from './coach';
import { expect, figure, needs, saved, test } from './fixtures';
import { expectSound, keepPicture } from './layout';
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
  await expect(page.getByRole('navigation').first()).toBeHidden();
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

/** How far the (Cb, Cr) of each colour that the streamer view can show lies from the key's, by BT.709 and by BT.601. */
const distancesFromKey = (page: Page): Promise<[string, number][]> =>
  page.evaluate(() => {
    const probe = document.body.appendChild(document.createElement('i'));
    const painted = ['best', 'good', 'inaccuracy', 'mistake', 'blunder', 'ungraded', 'stack', 'well', 'grid'].map(
      (name) => {
        probe.style.color = `var(--${name})`;
        return getComputedStyle(probe).color;
      },
    );
    const styled = [...document.querySelectorAll('.streamer *')].map((element) => getComputedStyle(element));
    const colours = new Set([
      ...painted,
      ...styled.flatMap((style) => [style.color, style.backgroundColor, style.borderTopColor]),
    ]);
    colours.delete('rgba(0, 0, 0, 0)');
    const chromaOf = (colour: string, [red, blue]: readonly [number, number]) => {
      const [r = 0, g = 0, b = 0] = colour.match(/[\d.]+/g)?.map((part) => Number(part) / 255) ?? [];
      const luma = red * r + (1 - red - blue) * g + blue * b;
      return [(b - luma) / (2 - 2 * blue), (r - luma) / (2 - 2 * red)] as const;
    };
    return (
      [
        [0.2126, 0.0722],
        [0.299, 0.114],
      ] as const
    ).flatMap((weights) => {
      const key = chromaOf(getComputedStyle(document.body).backgroundColor, weights);
      return [...colours].map((colour): [string, number] => {
        const [cb, cr] = chromaOf(colour, weights);
        return [colour, Math.hypot(cb - key[0], cr - key[1])];
      });
    });
  });

test('two fields are a match, also in the streamer view, whose colours outlast a chroma key', async ({
  page,
  context,
  scratch,
}) => {
  await openWithCamera(page, scratch, 'tpad=stop_duration=1,split[a][b];[a][b]hstack');
  await context.grantPermissions(['camera']);
  await named(page, 'Capture card or camera').click();
  await page.getByLabel('Field 2').selectOption('You');
  await expect(page.locator('.plate h2')).toHaveText(['Player 1', 'You']);
  await expect(figure(page, 'To win')).toHaveText([/^\d+%$/, /^\d+%$/]);
  for (const background of ['green', 'magenta']) {
    await page.evaluate((hash) => (location.hash = hash), `live?background=${background}`);
    await expect(page.locator(`[data-background=${background}] .plate`)).toHaveCount(2);
    expect(
      (await distancesFromKey(page)).filter(([, distance]) => distance < 0.48),
      background,
    ).toEqual([]);
    await keepPicture(page, `stream-${background}`);
  }
  await page.keyboard.press('Escape');
  // A match takes more than one piece.
  const field = page.locator('.field canvas').first();
  const picture = () => field.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await expect(field).toBeVisible();
  for (let piece = 0; piece < 2; piece++) await expect.poll(picture).not.toBe(await picture());
  await named(page, 'Stop').click();
  await expect(page.locator('#live-games li').getByText('in the library').nth(1)).toBeVisible();
  await expectSound(page, 'live match');
  await named(page.locator('#live-games li').last(), 'Review').click();
  await expect(page.getByRole('combobox', { name: 'Game', exact: true })).toContainText('Match: Player 1 against You');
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
  expect(await isGuarded(page)).toBe(true);
  expect(placementsOfGames(scratch, await saved(game.getByRole('button', { name: 'Save' })))).not.toHaveLength(0);
});
