import { readFileSync } from 'node:fs';

import type { Page } from '@playwright/test';

import type { Verdicts } from '../src/shared/engine/results';
import { lossText } from '../src/shared/grades';
import { ask, choose, drop, gameFile, linked, named, reviewOf } from './coach';
import { expect, figure, litCells, needs, test, upload } from './fixtures';
import { longbar } from './program';
import { clip, ffmpeg, rowsOf } from './video';

const WELL = '0'.repeat(160) + '1111111110'.repeat(4);

const text = (page: Page) => page.getByLabel('The board as text');

test('the editor rates a move as its review and `move` do, and so does its link', async ({ page, scratch }) => {
  const file = gameFile(scratch, 'game2.games', 2);
  const { worst: [worst = 0] = [], moves = [] } = reviewOf(file, '--taps', 'das').games[0] ?? {};
  const { board = '', cells = '', loss = NaN, best } = moves[worst] ?? {};
  await page.goto('#review');
  await ask(page, 'Hands', 'das');
  await choose(page, file);
  await linked(page, 'Edit').click();
  await expect(text(page)).toHaveValue(board);
  await expect(page.locator('#editor-form').getByLabel('Reaction')).toHaveValue('12');

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await named(page, 'Copy link').click();
  await expect(page.getByRole('alert')).toContainText('copied');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const flags = [...new URLSearchParams(link.split('?')[1])].map(([name, value]) => `--${name}=${value}`);
  const rated = JSON.parse(longbar('move', ...flags, '--json')) as Verdicts;
  expect([rated.moves[0]?.cells, rated.played?.loss]).toEqual([best, loss]);
  const captions = rated.moves
    .slice(1, 9)
    .map((move) => (!move.reliable ? 'too hard' : move.loss > 0 ? lossText(move.loss, 'points') : 'as good'));

  await page.goto('about:blank');
  await page.goto(link);
  await expect(page.locator('.played h3')).toContainText(`: ${lossText(loss, 'points')} points lost`);
  await expect(page.locator('.played .why')).toHaveText(rated.played?.reason ?? 'a reason');
  await expect(page.locator('#editor .candidates:visible li')).toContainText(['best', ...captions]);
  expect((await litCells(page.locator('#editor'))).sort()).toEqual(cells.split(' ').sort());
});

test('the editor takes keys, quick drags and pasted boards, and undoes each', async ({ page }) => {
  await page.goto('#editor?piece=Q');
  await expect(page.getByRole('alert')).toContainText('The link asks for piece=Q');
  const [form, status] = [page.locator('#editor-form'), page.locator('#editor-status')];
  await text(page).fill('#########./'.repeat(4));
  await text(page).blur();
  await expect(text(page)).toHaveValue(WELL);
  await form.locator('[name=piece]').selectOption('I');
  await expect(status).toHaveText('Best: column 10.');
  await page.locator('.sketch').focus();
  for (let column = 0; column < 9; column++) await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Space');
  await expect(status).toContainText('“Board”: row 1 from the floor is full');
  await page.keyboard.press('Control+z');
  await expect(status).toHaveText('Best: column 10.');

  await named(page, 'Clear the board').click();
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('.sketch canvas').boundingBox()) ?? {};
  await page.mouse.move(x + 0.05 * width, y + 0.98 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.85 * width, y + 0.98 * height);
  await page.mouse.move(x + 0.85 * width, y + 0.88 * height);
  await page.mouse.up();
  const drawn = '0000000010 0000000010 1111111110'.replaceAll(' ', '').padStart(200, '0');
  await expect(text(page)).toHaveValue(drawn);
  await named(page, 'Undo').click();
  await expect(text(page)).toHaveValue('0'.repeat(200));
  await named(page, 'Redo').click();
  await expect(text(page)).toHaveValue(drawn);

  await text(page).fill('#?#');
  await text(page).blur();
  await expect(page.getByRole('alert')).toContainText(/row 1 of the board/i);
  await text(page).fill(`file:///C:/longbar.html#editor?board=${WELL}&piece=I&next=T&level=19&lines=134`);
  await text(page).blur();
  await expect(form.locator('[name=lines]')).toHaveValue('134');
  await named(page, 'Play from here').click();
  await expect(figure(page.locator('#person'), 'Level')).toHaveText('19');
  await expect(figure(page.locator('#person'), 'Lines')).toHaveText('134');
});

test('a screenshot opens in the editor from any screen, and one of a clear is rated too', async ({ page, scratch }) => {
  await needs(page, 'video');
  const turns = (clip(scratch), rowsOf(scratch('clip.csv')));
  const cleared = turns.findIndex(({ lines }) => lines !== '0');
  const shot = (turn: number, later: number) => {
    ffmpeg(
      '-ss',
      String(Number(turns[turn]?.frame) / 60 + later),
      '-i',
      clip(scratch),
      '-frames:v',
      '1',
      scratch('shot.png'),
    );
    return readFileSync(scratch('shot.png'));
  };
  await page.goto('#library');
  await drop(page, { shot: shot(3, -0.4) });
  await expect(page.locator('#editor-found')).toContainText('From shot.');
  await expect(text(page)).toHaveValue(turns[3]?.board ?? 'a board');
  for (const later of [0.04, 0.24]) {
    await named(page, 'Clear the board').click();
    await page.getByLabel('Open a screenshot').setInputFiles(upload('clear.png', shot(cleared - 1, later)));
    await expect(text(page)).toHaveValue(turns[cleared]?.board ?? 'a board');
    await expect(page.locator('#editor-found')).toContainText('taken during a clear');
    await expect(page.locator('#editor-status')).toContainText('Best: ');
  }
});
