// Makes the pictures in docs/images. The moving one needs the ffmpeg program.
import { fileURLToPath } from 'node:url';

import type { Page } from '@playwright/test';

import { expect, test } from '../tests/fixtures';
import { longbar } from '../tests/program';
import { ffmpeg } from '../tests/video';

const image = (name: string) => fileURLToPath(new URL(`../../../docs/images/${name}`, import.meta.url));

/** Opens a game that runs only when it is told to, so that the pictures are the same each time. */
async function openByHand(page: Page, query: string): Promise<(ticks: number) => Promise<void>> {
  await page.addInitScript(() => {
    let [time, waiting]: [number, FrameRequestCallback[]] = [0, []];
    let answered: (value: unknown) => void = () => undefined;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.Worker = class extends Worker {
      constructor(address: string | URL) {
        super(address);
        this.addEventListener('message', () => setTimeout(answered));
      }
    };
    const tick = () => {
      time += 50;
      const due = waiting;
      waiting = [];
      for (const callback of due) callback(time);
      return new Promise((resolve) => (answered = resolve));
    };
    Object.assign(window, { tick });
  });
  await page.goto(query);
  await expect(page.locator('#bot')).toBeVisible();
  return (ticks) =>
    page.evaluate(async (count) => {
      while (count-- > 0) await (window as unknown as { tick(): Promise<void> }).tick();
    }, ticks);
}

test('the champion', async ({ page, scratch }) => {
  const run = await openByHand(page, '?seed=2&speed=2');
  await run(300);
  for (let picture = 0; picture < 200; picture++) {
    await run(1);
    await page.screenshot({ path: scratch(`${picture}.png`), clip: { x: 380, y: 62, width: 876, height: 620 } });
  }
  const palette = 'split[a][b];[a]palettegen=max_colors=128[p];[b][p]paletteuse=dither=none:diff_mode=rectangle';
  ffmpeg('-framerate', '20', '-i', scratch('%d.png'), '-vf', palette, image('playing.gif'));
});

test('the CNN', async ({ page }) => {
  const run = await openByHand(page, '?player=cnn&seed=2&speed=4');
  await run(212);
  await page.waitForTimeout(1000); // the thoughts are shown by the real clock
  await page.screenshot({ path: image('page-cnn.png') });
});

test('the analysis board and a match', async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 720 });
  await page.goto('#review?example=game');
  await expect(page.locator('.card.best:not(.stale)')).toBeVisible();
  await page.screenshot({ path: image('review.png') });
  await page.getByRole('link', { name: 'See a match' }).click();
  await expect(page.locator('.plate')).toHaveCount(2);
  await page.screenshot({ path: image('page-match.png') });
});

test('live', async ({ page, context, scratch }) => {
  const game = ['--player', 'human', '--taps', '12', '--reaction', '18', '--max-lines', '8', '--seed', '5'];
  longbar('play', ...game, '--video', scratch('live.mp4'), '--json');
  ffmpeg('-i', scratch('live.mp4'), '-vf', 'fps=30,scale=-2:480', '-pix_fmt', 'yuv420p', scratch('camera.y4m'));
  await context.grantPermissions(['camera']);
  await page.goto('#live');
  await page.getByRole('button', { name: 'Capture card or camera' }).click();
  await expect(page.locator('.live-panel')).toContainText(/1[3-9] moves/, { timeout: 0 });
  await page.screenshot({ path: image('page-live.png') });
});

test('training', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 1250 });
  await page.goto('#train');
  await page.getByLabel('Bots in a generation').fill('100');
  await page.locator('#teach').getByLabel('Training steps').fill('400');
  for (const form of ['#evolve', '#teach']) {
    await page.locator(form).getByRole('button', { name: 'Start' }).click();
    await expect(page.locator(form).getByRole('button', { name: 'Save' })).toBeEnabled({ timeout: 0 });
  }
  await page.screenshot({ path: image('page-train.png') });
});
