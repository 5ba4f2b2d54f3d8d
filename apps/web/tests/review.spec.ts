import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import type { Review } from '../src/coach/protocol';
import { expect, figure, needs, numberIn, saved, test, upload } from './fixtures';
import { longbar } from './program';

const NAME = '<img src=x>.games';

test.beforeAll(({ scratch }) => {
  longbar('play', '--player', 'dellacherie', '--max-lines', '10', '--record', scratch(NAME), '--json');
});

test('a record gets the review of the command line, to step through, edit and save', async ({ page, scratch }) => {
  const review = JSON.parse(longbar('review', scratch(NAME), '--json', '--threads', '1')) as Review;
  const { worst: [worst = 0] = [], moves = [] } = review.games[0] ?? {};
  await page.goto('#review');
  await page.getByLabel('Choose a file').setInputFiles(scratch(NAME));
  await expect(page.locator('h1')).toHaveText(NAME);
  expect(JSON.parse(String(await saved(page.getByRole('button', { name: 'Save as JSON' }))))).toEqual(review);
  await expect(page.locator('.worst li')).toHaveCount(5);
  await expect(page.locator('.move-facts')).toContainText(`Move ${worst + 1} of`);
  await expect(page.locator('.move-facts .grade')).toContainText(moves[worst]?.grade ?? 'a grade');
  await page.getByLabel('Choose a file').focus();
  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(page.locator('.move-facts')).toContainText('Move 2 of');

  writeFileSync(scratch('saved.html'), await saved(page.getByRole('button', { name: 'Save as HTML' })));
  longbar('review', scratch(NAME), '--out', scratch('written.html'), '--threads', '1');
  expect(readFileSync(scratch('saved.html'), 'utf8') === readFileSync(scratch('written.html'), 'utf8')).toBe(true);

  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await expect(page.getByLabel('As text')).toHaveValue(moves[1]?.board ?? 'a board');

  await page.goto(pathToFileURL(scratch('written.html')).href);
  await expect(page.locator('h1')).toHaveText(NAME);
  await page.keyboard.press('End');
  await expect(page.locator('.move-facts')).toContainText(`Move ${moves.length} of`);
});

test('damaged files get a message, and then a video is reviewed', async ({ page, scratch }) => {
  await needs(page, 'video');
  const game = ['--player', 'dt20', '--level', '19', '--max-lines', '2', '--json'];
  const { lines } = JSON.parse(longbar('play', ...game, '--video', scratch('game.mp4'))) as { lines: number };
  await page.goto('#review');
  const cut = readFileSync(scratch(NAME)).subarray(0, 50);
  for (const bad of [
    upload('cut.games', cut),
    upload('a.csv', 'x,y\n1,2\n'),
    upload('a.ngf', 'text'),
    upload('a.mp4', 'text'),
  ]) {
    await page.getByLabel('Choose a file').setInputFiles(bad);
    await expect(page.getByRole('alert')).toContainText(new RegExp(`^${bad.name}: `));
  }
  await page.getByLabel('Choose a file').setInputFiles(scratch('game.mp4'));
  await expect(page.locator('h1')).toHaveText('game.mp4');
  await expect(page.locator('.limits')).toContainText('reaction 18 frames (the default)');
  expect(await numberIn(figure(page, 'Lines'))).toBeLessThanOrEqual(lines);
  expect(readdirSync(scratch('uploads'))).toEqual([]);
});

test('a long review can be cancelled', async ({ page, scratch }) => {
  longbar(
    'arena',
    '--player',
    'dt20',
    '--rules',
    'free',
    '--games',
    '5',
    '--threads',
    '1',
    '--record',
    scratch('long.games'),
  );
  await page.goto('#review');
  await page.getByLabel('Choose a file').setInputFiles(scratch('long.games'));
  await expect(page.locator('#review-status')).toHaveText('Judging each move');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.locator('#review-status')).toHaveText('Cancelled.');
  await expect.poll(() => page.workers()).toHaveLength(0);
});

test('the editor rates a position that is drawn by keyboard or pointer', async ({ page }) => {
  await page.goto('#editor');
  const [form, status] = [page.locator('#editor-form'), page.locator('#editor-status')];
  await form.getByLabel('As text').fill('0'.repeat(160) + '1111111110'.repeat(4));
  await form.getByLabel('Piece').selectOption('I');
  await expect(status).toHaveText('Best: column 10.');
  await page.locator('#editor-field').focus();
  for (let column = 0; column < 9; column++) await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Space');
  await expect(status).toContainText('Row 1 from the floor is full');
  await page.getByRole('button', { name: 'Clear the board' }).click();
  await page.locator('#editor-field canvas').click({ position: { x: 5, y: 5 } });
  await expect(form.getByLabel('As text')).toHaveValue('1'.padEnd(200, '0'));
  await expect(page.locator('#editor-rating')).toContainText('in points');
});
