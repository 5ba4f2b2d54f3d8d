// The tools for the hands, and how presses get to the console.
import { linked, named, tab } from './coach';
import { expect, figure, litCells, numberIn, saved, test, upload } from './fixtures';
import { expectSound } from './layout';
import { allTaps, columnsIn, openAsPerson, ownDisplay, roll } from './play';

test('every tap of a 30 Hz roll reaches the console on any display, and the meter shows it', async ({ page }) => {
  await ownDisplay(page);
  const seat = await openAsPerson(page, 'piece=O');
  await page.keyboard.press('Enter');
  await expect(named(page, 'Pause')).toBeVisible();
  for (const [displayHz, duty] of [
    [60, 0.5],
    [144, 0.1],
    [30, 0.8],
  ] as const) {
    await roll(page, { key: 'ArrowLeft', taps: 4, hz: 30, duty, displayHz });
    await expect.poll(() => columnsIn(seat), `${displayHz} Hz`).toEqual([0, 1, 0, 1]);
    await roll(page, { key: 'ArrowRight', taps: 4, hz: 30, duty, displayHz });
    await expect.poll(() => columnsIn(seat), `${displayHz} Hz`).toEqual([4, 5, 4, 5]);
    await expect(figure(page, 'Tap speed')).toHaveText('30.0 Hz');
  }
  expect(await allTaps(page)).toBe(24);
});

test('a practice game has exercises, slow motion and undo, and the trainer names a lost charge', async ({ page }) => {
  const seat = await openAsPerson(page, 'level=18&start=dig');
  await expect(named(page, 'Undo')).toHaveCount(0);
  await page.getByLabel('Practice: undo').check();
  await expect(seat.locator('h2')).toHaveText('Practice');
  await page.locator('[name=speed]').selectOption('0.75');
  await page.getByLabel('Tell me when I lose the charge').check();
  const first = await litCells(seat);
  expect(first.length).toBeGreaterThan(50);
  await page.keyboard.press('.');
  await page.keyboard.press('h');
  await expect(page.locator('#play-status')).toContainText('Hint');
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowLeft');
  await expect(page.locator('#charge-trainer')).toContainText(/Piece 1: you pressed Left \d+ frames after/);
  await page.keyboard.press('p');
  await expectSound(page, 'Practice');
  while (await named(page, 'Undo').isEnabled()) await named(page, 'Undo').click();
  await expect.poll(() => litCells(seat)).toEqual(first);
});

test('keys and an unknown pad work once bound, after a restart and after an import', async ({
  page,
  browser,
  baseURL,
}) => {
  const HAT_AT_REST = 9 / 7;
  await page.addInitScript((rest) => {
    const gamepad = { id: 'Retro pad (Vendor: 0001)', mapping: '', buttons: [], axes: [0, 0, rest] };
    navigator.getGamepads = () => [gamepad as unknown as Gamepad];
  }, HAT_AT_REST);
  const hat = (value: number) =>
    page.evaluate((at) => Object.assign(navigator.getGamepads()[0] ?? {}, { axes: [0, 0, at] }), value);
  const seat = await openAsPerson(page, 'piece=O');
  await expect(page.getByText('does not know your pad')).toBeVisible();
  await named(page, 'Keys and pads').click();
  await named(page.getByRole('region', { name: 'Keyboard' }), /^Right/).click();
  await page.keyboard.press('r');
  const left = named(page.getByRole('region', { name: 'Retro pad' }), /^Left/);
  await left.click();
  await expect(async () => {
    for (const value of [5 / 7, HAT_AT_REST]) await hat(value).then(() => page.waitForTimeout(50));
    await expect(left).toHaveText('Left Cross', { timeout: 100 });
  }).toPass();
  await expectSound(page, 'Bindings');
  await named(page, 'Done').click();

  await page.reload();
  await seat.click();
  await page.keyboard.press('r');
  await expect.poll(() => columnsIn(seat)).toEqual([5, 6, 5, 6]);
  await hat(5 / 7);
  await expect.poll(() => columnsIn(seat)).toEqual([0, 1, 0, 1]);

  await tab(page, 'Library');
  const other = await browser.newPage({ baseURL });
  await other.goto('#library');
  await other.getByLabel('Import').setInputFiles(upload('export', await saved(named(page, 'Export'))));
  await linked(other, 'Play').first().click();
  await expect(other.locator('.keys')).toContainText('←Rmove');
  await other.close();
});

test('a race with an opponent has a lead and a chance, and ends in a match review', async ({ page }) => {
  await page.goto('?mode=race');
  await expect(page.locator('#bot h2')).toHaveText('200k DAS');
  await expect(page.locator('#win-chance')).toHaveText(/ (4\d|5\d)%/);
  await page.getByLabel('Opponent').selectOption('1.1M roller');
  await expect(page.locator('#bot h2')).toHaveText('1.1M roller');
  expect(await litCells(page.locator('#bot'))).toEqual(await litCells(page.locator('#person')));
  await expectSound(page, 'Race');
  await page.goto('?mode=race&opponent=1100k&start=tall-left&level=19&seed=2');
  await named(page, 'Start').click();
  await expect(page.locator('#standing')).toHaveText('1.1M roller wins.');
  await expect(page.locator('#win-chance')).toHaveText(/ 0%/);
  await expect(page.locator('#game')).toContainText('You have won 0 and lost 1.');
  expect(await numberIn(figure(page.locator('#bot'), 'Lines'))).toBeGreaterThan(0);
  await named(page, 'Review').click();
  await expect(page.locator('.plate h2')).toHaveText(['You', '1.1M roller']);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test('a thumb slides from one button to the next', async ({ page }) => {
    const seat = await openAsPerson(page, 'piece=O');
    await seat.tap();
    const screen = await page.context().newCDPSession(page);
    const touch = async (type: 'touchStart' | 'touchMove', name: string) => {
      const { x = 0, y = 0 } = (await named(page, name).boundingBox()) ?? {};
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: x + 20, y: y + 20 }] });
    };
    await touch('touchStart', 'Left');
    await expect.poll(() => columnsIn(seat)).toContain(0);
    await touch('touchMove', 'Right');
    await expect.poll(() => columnsIn(seat)).toContain(9);
  });
});
