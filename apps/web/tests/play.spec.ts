import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import type { Locator, Page } from '@playwright/test';

import { expect, figure, litCells, needs, numberIn, test, upload } from './fixtures';
import { longbar } from './program';

const model = (name: string) => readFileSync(new URL(`../../../models/${name}`, import.meta.url));
const columnsIn = async (seat: Locator) => (await litCells(seat)).map((cell) => Number(cell.split(':')[1]));

async function openAsPerson(page: Page, mode = 'play'): Promise<Locator> {
  await page.goto(`?mode=${mode}&player=dt20&level=0&seed=3`);
  await expect(page.getByText('Tap or press Enter')).toBeVisible();
  await expect.poll(() => litCells(page.locator('#person'))).toHaveLength(4);
  return page.locator('#person');
}

test('the champion plays at once, from under 5 MB, and shows its best moves in points', async ({ page }) => {
  let bytes = 0;
  page.on('response', (response) => (bytes += Number(response.headers()['content-length'])));
  await page.goto('');
  await expect(page.locator('#bot h2')).toHaveText('champion');
  await expect(page.getByText('The best moves, in points')).toBeVisible();
  await expect(page.locator('#thinking .candidates li')).toHaveText(['best', ...Array<RegExp>(5).fill(/^−?[\d,]+$/)]);
  await page.getByLabel('Speed').selectOption('Flat out');
  await expect.poll(() => numberIn(figure(page, 'Tetris rate'))).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(5e6);
});

test('the address sets up the same game as the command line, and keeps changes', async ({ page }) => {
  const settings = { player: 'dellacherie', level: '29', taps: '12', reaction: '6', seed: '7' };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  const game = JSON.parse(longbar('play', ...flags, '--json')) as { score: number; lines: number };
  await page.goto(`?${new URLSearchParams(settings).toString()}&speed=0`);
  await expect(page.locator('#bot .banner')).toHaveText('Topped out');
  expect(await numberIn(figure(page, 'Score'))).toBe(game.score);
  expect(await numberIn(figure(page, 'Lines'))).toBe(game.lines);
  await page.locator('#game').getByLabel('Rules').selectOption('Research');
  await expect(page).toHaveURL(/rules=research.*seed=7/);
  await expect.poll(() => numberIn(figure(page, 'Lines'))).toBeGreaterThan(game.lines + 100);
});

test('a bad address is named, and the game starts all the same', async ({ page }) => {
  await page.goto('?player=<b>nobody&level=999&seed=1');
  await expect(page.getByRole('alert')).toContainText('player=<b>nobody, level=999');
  await expect(figure(page, 'Level')).toHaveText('18');
});

test('a step plays one piece of a paused game, and a linear player shows its terms', async ({ page }) => {
  await page.goto('?player=dellacherie&seed=3&level=0&speed=0.25');
  await expect(page.locator('#thinking .bars tbody tr')).toHaveCount(7);
  await expect(page.locator('#thinking')).toContainText(/landing height.*next piece/);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Step' }).click();
  await expect.poll(() => litCells(page.locator('#bot'))).toHaveLength(8);
  await page.keyboard.press('.');
  await expect.poll(() => litCells(page.locator('#bot'))).toHaveLength(12);
  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible();
});

test('a loaded CNN shows the board that is drawn, and 44 outputs', async ({ page, scratch }) => {
  await needs(page, 'training');
  longbar('train', 'cnn', '--teacher', 'dt20', '--steps', '1', '--threads', '1', '--out', scratch('cnn.safetensors'));
  await page.goto('?player=dt20&seed=3&level=0&speed=0.25');
  await page.getByLabel('Load a model').setInputFiles(scratch('cnn.safetensors'));
  await expect(page.locator('.outputs td')).toHaveCount(44);
  await expect(page.locator('.outputs .chosen')).toHaveCount(1);
  await page.keyboard.press('.');
  await expect.poll(() => litCells(page.locator('#bot'))).toHaveLength(8);
  const stack = (await litCells(page.locator('#bot'))).slice(4);
  const seen = () =>
    page.locator('.network-input').evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext('2d')?.getImageData(5, 0, 10, 20).data ?? [];
      const cells = [...Array(200).keys()].filter((cell) => (pixels[4 * cell] ?? 0) > 128);
      return cells.map((cell) => `${Math.floor(cell / 10)}:${cell % 10}`);
    });
  await expect.poll(seen).toEqual(expect.arrayContaining(stack));
  expect((await seen()).length).toBeLessThanOrEqual(6);
});

test('a person plays by keyboard and by gamepad, asks for a hint, and has the game reviewed', async ({ page }) => {
  await page.addInitScript(() => {
    const gamepad = { buttons: [], axes: [0, 0] };
    navigator.getGamepads = () => [gamepad as unknown as Gamepad];
  });
  const seat = await openAsPerson(page);
  const before = await columnsIn(seat);
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowLeft');
  await expect.poll(() => columnsIn(seat)).toEqual(before.map((column) => column - 1));
  await page.evaluate(() => Object.assign(navigator.getGamepads()[0] ?? {}, { axes: [1, 0] }));
  await expect.poll(() => columnsIn(seat), 'a held direction repeats').toContain(9);
  await page.keyboard.press('h');
  await expect(page.locator('#play-status')).toHaveText(/^Hint: columns? \d/);
  await page.evaluate(() => Object.assign(navigator.getGamepads()[0] ?? {}, { axes: [0, 1] }));
  await expect.poll(() => numberIn(figure(page, 'Score')), 'a soft drop scores').toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await expect(page.locator('h1')).toHaveText('Your game.csv');
});

test('of two held sides the later wins, and Start brings a new game after the end', async ({ page }) => {
  const seat = await openAsPerson(page);
  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowRight');
  await expect.poll(() => columnsIn(seat)).toContain(9);
  await page.keyboard.down('ArrowLeft');
  await expect.poll(() => columnsIn(seat)).toContain(0);

  await page.goto('?player=dt20&level=29&taps=1&speed=0&seed=1000000');
  await expect(page.getByRole('button', { name: 'Again' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page).not.toHaveURL(/seed=1000000/);
});

test('a race deals both the same pieces', async ({ page }) => {
  const seat = await openAsPerson(page, 'race');
  expect(await litCells(page.locator('#bot'))).toEqual(await litCells(seat));
  await page.locator('#game').getByLabel('Level').fill('29');
  await page.keyboard.press('Tab');
  await expect(figure(seat, 'Level')).toHaveText('29');
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await expect(page.locator('#play-status')).toHaveText(/The bot (leads|wins)/);
});

test('one’s own weights load under their own name, and a damaged file disturbs nothing', async ({ page }) => {
  await page.goto('?player=dt20&speed=0');
  const chooser = page.getByLabel('Load a model');
  await chooser.setInputFiles(upload('<img src=x>.json.gz', gzipSync(model('bcts.json'))));
  await expect(page.locator('#bot h2')).toHaveText('<img src=x>.json.gz');
  for (const bad of [
    upload('notes.txt', 'hello'),
    upload('cut.safetensors', model('champion.safetensors').subarray(0, 9999)),
  ]) {
    await chooser.setInputFiles(bad);
    await expect(page.getByRole('alert')).toContainText(`${bad.name}: `);
  }
  await expect.poll(() => numberIn(figure(page, 'Lines'))).toBeGreaterThan(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  test('a person plays by touch, and no tab is wider than the screen', async ({ page }) => {
    const seat = await openAsPerson(page, 'race');
    const before = await columnsIn(seat);
    await seat.tap();
    await page.getByRole('button', { name: 'Right', exact: true }).tap();
    await expect.poll(() => columnsIn(seat)).toEqual(before.map((column) => column + 1));
    for (const name of ['Review', 'Editor', 'Train', 'Play']) {
      await page.getByRole('link', { name }).tap();
      await expect(page.locator(`#${name.toLowerCase()}`)).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
    }
    await page.setViewportSize({ width: 720, height: 360 });
    for (const part of [seat.locator('.field'), page.locator('#touch-pad')]) {
      await expect(part, 'on its side').toBeInViewport({ ratio: 1 });
    }
  });
});
