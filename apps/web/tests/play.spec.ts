import { gzipSync } from 'node:zlib';

import { expect, figure, litCells, needs, numberIn, test, upload } from './fixtures';
import { columnsIn, model, openAsPerson } from './play';
import { longbar } from './program';

test('the champion plays at once, from under 6.5 MB, and shows its best moves in points', async ({ page }) => {
  let bytes = 0;
  page.on('response', (response) => (bytes += Number(response.headers()['content-length'])));
  await page.goto('?mode=watch');
  await expect(page.locator('#bot h2')).toHaveText('champion');
  await expect(page.getByText('The best moves, in points')).toBeVisible();
  await expect(page.locator('#thinking .candidates li')).toHaveText(['best', ...Array<RegExp>(5).fill(/^−?[\d,]+$/)]);
  await page.locator('[name=speed]').selectOption('Flat out');
  await expect.poll(() => numberIn(figure(page, 'Tetris rate'))).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(6.5e6);
});

test('a step plays one piece of a paused game, and a linear player shows its terms', async ({ page }) => {
  await page.goto('?player=dellacherie&seed=3&level=0&speed=0.25');
  await expect(page.locator('#thinking .bars tbody tr')).toHaveCount(7);
  await expect(page.locator('#thinking')).toContainText(/landing height.*next piece/);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(page.locator('#bot .banner')).toHaveText('Paused');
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
  await page.getByLabel('Load a bot').setInputFiles(scratch('cnn.safetensors'));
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
    const gamepad = { id: 'pad', mapping: 'standard', buttons: [], axes: [0, 0] };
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
  await expect(page.locator('h1')).toHaveText(/^Your game/);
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

test('after a click on a button, Enter starts or pauses', async ({ page }) => {
  const seat = await openAsPerson(page);
  const banner = seat.locator('.banner');
  for (const name of ['Restart', 'New game']) {
    await page.getByRole('button', { name }).click();
    await expect(banner).toHaveText('Tap or press Enter');
    await page.keyboard.press('Enter');
    await expect(banner).toBeEmpty();
  }
  await page.getByRole('button', { name: 'Hint' }).click();
  await page.keyboard.press('Enter');
  await expect(banner).toHaveText('Paused');
});

test('keys go by their letters on any keyboard, and a held key acts in a step', async ({ page }) => {
  const seat = await openAsPerson(page, 'piece=T');
  const hold = (key: string, code: string, down: boolean) =>
    page.locator('body').dispatchEvent(down ? 'keydown' : 'keyup', { key, code });
  const [flat, left, up] = [
    ['0:4', '0:5', '0:6', '1:5'],
    ['0:5', '0:6', '1:5'],
    ['0:4', '0:5', '0:6'],
  ];
  const presses: [key: string, code: string, cells: string[]][] = [
    ['y', 'KeyZ', flat], // QWERTZ
    ['z', 'KeyY', left],
    ['x', 'KeyX', flat],
    ['Z', 'KeyW', left], // AZERTY, with Caps Lock
    ['я', 'KeyZ', up], // Russian
    ['ArrowLeft', 'ArrowLeft', ['0:3', '0:4', '0:5']],
  ];
  for (const [key, code, cells] of presses) {
    for (const down of [true, false]) {
      await hold(key, code, down);
      await page.keyboard.press('.');
    }
    await expect.poll(() => litCells(seat), key).toEqual(cells);
  }
});

test('a race with a bot deals both the same pieces', async ({ page }) => {
  const seat = await openAsPerson(page, 'mode=race');
  expect(await litCells(page.locator('#bot'))).toEqual(await litCells(seat));
  await page.locator('#game').getByLabel('Level', { exact: true }).fill('29');
  await page.keyboard.press('Tab');
  await expect(figure(seat, 'Level')).toHaveText('29');
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await expect(page.locator('#standing')).toHaveText(/dt20 (leads|wins)/);
});

test('one’s own weights load under their own name, and a damaged file disturbs nothing', async ({ page }) => {
  await page.goto('?player=dt20&speed=0');
  const chooser = page.getByLabel('Load a bot');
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
    const seat = await openAsPerson(page, 'mode=race');
    const before = await columnsIn(seat);
    await seat.tap();
    await page.getByRole('button', { name: 'Right', exact: true }).tap();
    await expect.poll(() => columnsIn(seat)).toEqual(before.map((column) => column + 1));
    for (const link of await page.locator('[aria-label=Sections] a').all()) {
      await expect(link).toBeInViewport({ ratio: 1 });
      await link.tap();
      await expect(link).toHaveAttribute('aria-current', 'true');
      expect(await page.evaluate(() => document.querySelector('main')?.scrollWidth), await link.innerText()).toBe(360);
    }
  });

  test('Start brings the field into sight, and a tap acts on a level that was just typed', async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 720 });
    const seat = await openAsPerson(page);
    await page.locator('#game').getByLabel('Level', { exact: true }).fill('5');
    await page.evaluate(() => document.getElementById('pause')?.scrollIntoView());
    await expect(seat.locator('.field')).not.toBeInViewport({ ratio: 1 });
    await page.getByRole('button', { name: 'Start', exact: true }).tap();
    await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible();
    await expect(figure(seat, 'Level')).toHaveText('5');
    for (const part of [seat.locator('.field'), page.locator('#touch-pad')]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
  });

  test('fields, next pieces, pad and buttons fit a small screen, and do not overlap', async ({ page }) => {
    const parts = page.locator('.field, [data-figure=Next] canvas, #touch-pad span, #pause').filter({ visible: true });
    await openAsPerson(page);
    for (const [mode, count] of Object.entries({ race: 10, watch: 3, play: 8 })) {
      await page.getByLabel('Who plays').selectOption(mode);
      await expect(parts).toHaveCount(count);
      for (const size of ['375x553', '320x480', '390x720', '640x360', '568x320', '844x390', '1024x768']) {
        const [width = 0, height = 0] = size.split('x').map(Number);
        await page.setViewportSize({ width, height });
        const faults = await parts.evaluateAll((elements) => {
          document.querySelector('main')?.scrollTo(0, 0);
          const boxes = elements.map((element) => element.getBoundingClientRect());
          const meet = (a: DOMRect, b: DOMRect) =>
            a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
          const isOut = (box: DOMRect) => box.left < 0 || box.right > innerWidth || box.bottom > innerHeight;
          return boxes.filter((box) => isOut(box) || box.width < 40 || boxes.some((other) => meet(box, other)));
        });
        expect(faults, `${mode} at ${size}`).toEqual([]);
      }
    }
  });
});
