import type { Page } from '@playwright/test';

import type { Verdicts } from '../src/shared/engine/coach_protocol';
import { lossText } from '../src/unported/grades';
import { choose, gameFile, named, reviewOf } from './coach';
import { expect, figure, litCells, needs, test } from './fixtures';
import { longbar } from './program';
import { clip, ffmpeg, rowsOf } from './video';

const WELL = '0'.repeat(160) + '1111111110'.repeat(4);

const text = (page: Page) => page.getByLabel('As text');

test('the editor rates a move as its review and `move` do, and so does its link', async ({ page, scratch }) => {
  const file = gameFile(scratch, 'game2.games', 2);
  const { worst: [worst = 0] = [], moves = [] } = reviewOf(file, '--taps', 'das').games[0] ?? {};
  const { board = '', cells = '', loss = NaN, reason, best } = moves[worst] ?? {};
  await page.goto('#review');
  await page.locator('#review-form').getByLabel('Taps').selectOption('das');
  await choose(page, file);
  await named(page, 'Edit').click();
  await expect(text(page)).toHaveValue(board);
  await expect(page.locator('#editor-form').getByLabel('Reaction')).toHaveValue('12');

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await named(page, 'Copy link').click();
  await expect(page.locator('#editor-status')).toContainText(/copied|Best/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const flags = [...new URLSearchParams(link.split('?')[1])].map(([name, value]) => `--${name}=${value}`);
  const rated = JSON.parse(longbar('move', ...flags, '--json')) as Verdicts;
  expect([rated.moves[0]?.cells, rated.played?.loss]).toEqual([best, loss]);
  const captions = rated.moves.slice(1, 6).map((move) => (move.loss > 0 ? lossText(move.loss, 'points') : 'as good'));

  await page.goto('about:blank');
  await page.goto(link);
  await expect(page.locator('.played h3')).toContainText(`: ${lossText(loss, 'points')} points lost`);
  await expect(page.locator('.played .why')).toHaveText(reason ?? 'a reason');
  await expect(page.locator('#editor .candidates:visible li')).toContainText(['best', ...captions]);
  expect((await litCells(page.locator('#editor'))).sort()).toEqual(cells.split(' ').sort());
});

test('the editor takes keys, quick drags and pasted boards, and undoes each', async ({ page }) => {
  await page.goto('#editor?piece=Q');
  await expect(page.getByRole('alert')).toContainText('The link asks for piece=Q');
  const [form, status] = [page.locator('#editor-form'), page.locator('#editor-status')];
  await text(page).fill('#########.\n'.repeat(4));
  await text(page).blur();
  await expect(text(page)).toHaveValue(WELL);
  await form.getByLabel('Piece').selectOption('I');
  await expect(status).toHaveText('Best: column 10.');
  await page.locator('#editor-field').focus();
  for (let column = 0; column < 9; column++) await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Space');
  await expect(status).toContainText('row 1 from the floor is full');
  await page.keyboard.press('Control+z');
  await expect(status).toHaveText('Best: column 10.');

  await named(page, 'Clear the board').click();
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('#editor-field canvas').boundingBox()) ?? {};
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
  await expect(page.getByRole('alert')).toContainText('Row 1 of the board');
  await text(page).fill(`file:///C:/longbar.html#editor?board=${WELL}&piece=I&next=T&level=19&lines=134`);
  await text(page).blur();
  await expect(form.getByLabel('Lines')).toHaveValue('134');
  await named(page, 'Play from here').click();
  await expect(figure(page.locator('#person'), 'Level')).toHaveText('19');
  await expect(figure(page.locator('#person'), 'Lines')).toHaveText('134');
});

test('a screenshot opens in the editor, from either tab', async ({ page, scratch }) => {
  await needs(page, 'video');
  ffmpeg('-sseof', '-2', '-i', clip(scratch), '-frames:v', '1', scratch('shot.png'));
  await page.goto('#review');
  await choose(page, scratch('shot.png'));
  await expect(page.locator('#editor-found')).toContainText('From shot.png.');
  const board = await text(page).inputValue();
  expect(rowsOf(scratch('clip.csv')).map((row) => row.board)).toContain(board);
  await named(page, 'Clear the board').click();
  await expect(text(page)).not.toHaveValue(board);
  await page.getByLabel('Open a screenshot').setInputFiles(scratch('shot.png'));
  await expect(text(page)).toHaveValue(board);
});
