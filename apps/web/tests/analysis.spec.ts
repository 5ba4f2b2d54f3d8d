import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import type { Page } from '@playwright/test';

import { columnsOf } from '../src/shared/cells';
import { positionOf } from '../src/shared/engine/position';
import type { Verdicts } from '../src/shared/engine/results';
import { KINDS } from '../src/shared/grades';
import { accuracyText, percent } from '../src/shared/words';
import { choose, gameFile, holdable, linked, matchFile, named, reviewOf, savedReview, settled, tab } from './coach';
import { expect, figure, litCells, saved, test, upload } from './fixtures';
import { flagsOf, longbar } from './program';

const NAME = '<img src=x>.games';

const card = (page: Page) => page.locator('.move-card');

test('a record gets the review of the command line, to step through, replay and save', async ({ page, scratch }) => {
  const file = gameFile(scratch, NAME);
  const review = reviewOf(file, '--out', scratch('written.html'));
  const { worst: [worst = 0] = [], moves = [], accuracy = null } = review.games[0] ?? {};
  const { grade, kind, reason, cells = '' } = moves[worst] ?? {};
  const expectWorstMove = async () => {
    await expect(page.locator('h1')).toHaveText(NAME);
    await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(accuracy));
    await expect(figure(page, 'Hands')).toHaveText('15 Hz');
    await expect(card(page)).toContainText(`Move ${worst + 1} of`);
    await expect(card(page).locator('.grade')).toContainText(grade ?? 'a grade');
    await expect(card(page).locator('.kind')).toHaveText(kind ? KINDS[kind] : 'a kind');
    await expect(card(page).locator('.why')).toHaveText(reason ?? 'a reason');
    await expect(page.getByRole('option', { selected: true, name: columnsOf(cells) })).toBeInViewport();
    await expect.poll(() => litCells(page.locator('.stage'))).toEqual(cells.split(' '));
    await named(page, 'Habits').click();
    await expect(page.locator('.habits b')).toHaveText(
      review.summary.players[0]?.habits.map(({ text }) => text) ?? ['a habit'],
    );
  };
  await page.goto('');
  await linked(page, /^Review my game/).click();
  await page.getByLabel('Choose a file').setInputFiles(file);
  await expectWorstMove();
  expect(String((await saved(named(page, 'Save picture'))).subarray(1, 4))).toBe('PNG');
  expect(await savedReview(page)).toEqual(review);
  const html = String(await saved(named(page, 'Save as HTML')));
  expect(html === readFileSync(scratch('written.html'), 'utf8')).toBe(true);

  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(card(page)).toContainText('Move 2 of');
  await named(page, 'Replay').click();
  await expect
    .poll(async () => (await litCells(page.locator('.stage'))).some((cell) => parseInt(cell) < 10), 'a piece falls')
    .toBe(true);
  await page.getByLabel('Speed of the replay').selectOption('16');
  await expect(named(page, 'Replay')).toBeVisible();
  await expect(card(page)).toContainText(`Move ${moves.length} of`);

  await page.goto(pathToFileURL(scratch('written.html')).href);
  await expectWorstMove();
  await page.keyboard.press('End');
  await expect(card(page)).toContainText(`Move ${moves.length} of`);
});

test('any move can be played on the board, and the line goes on with the pieces of the game', async ({
  page,
  scratch,
}) => {
  const file = gameFile(scratch, NAME);
  const [game] = reviewOf(file).games;
  const [first, second, third] = game?.moves ?? [];
  if (!game || !first || !second || !third) throw new Error('the game is too short');
  await page.goto('');
  await choose(page, file);
  await settled(page);
  for (const key of ['Home', 'Enter']) await page.keyboard.press(key);
  const pad = page.locator('.picker-pad');
  await expect(pad).toHaveAttribute('data-cells', /:/);
  const board = page.locator('.stage .field canvas');
  await board.click({ button: 'right', position: { x: 3, y: 3 } });
  await board.hover({ position: { x: 2, y: 2 } });
  const played = (await pad.getAttribute('data-cells')) ?? '';
  await board.click({ position: { x: 2, y: 2 } });
  const rated = JSON.parse(
    longbar('move', ...flagsOf({ ...positionOf(first, game.limits), played }), '--json'),
  ) as Verdicts;
  await expect(page.locator('.tried li')).toHaveText(new RegExp(`${first.piece} in columns? 1`));
  await expect(card(page).locator('.grade')).toContainText(rated.played?.grade ?? 'a grade');
  await expect(page.locator('.best h3')).toHaveText(`The best moves for the ${second.piece}`);
  await expect(page.locator('.card.best')).not.toHaveClass(/stale/);
  await page.locator('.best li button').first().click();
  await expect(page.locator('.tried li')).toHaveCount(2);
  await expect(card(page).locator('.grade')).toContainText('best');
  await expect(page.locator('.best h3')).toHaveText(`The best moves for the ${third.piece}`);
  await page.keyboard.press('Backspace');
  await expect(page.locator('.tried li')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(card(page)).toContainText('Move 1 of');

  await named(page, 'Play from here').click();
  await expect(page.locator('#person')).toBeVisible();
  await page.goBack();
  await expect(card(page)).toContainText('Move 1 of');
  await expect(page.locator('#person')).toBeHidden();
  await tab(page, 'Play');
  await expect(page.locator('#person')).toBeVisible();
});

test('files that come together are summed up, and an option keeps the place', async ({ page, scratch }) => {
  const hold = await holdable(page);
  const files = [gameFile(scratch, 'game2.games', 2), gameFile(scratch, 'game10.games', 3)];
  const { summary } = reviewOf(...files);
  await page.goto('');
  await choose(page, upload('cut.games', readFileSync(files[0] ?? '').subarray(0, 50)));
  await expect(page.getByRole('alert')).toContainText(/^cut\.games: /);
  const given = files.map((file) => upload(file.replace(/.*\//, ''), readFileSync(file)));
  await choose(page, [...given.reverse(), upload('bad.csv', 'x,y\n1,2\n')]);
  await expect(page.locator('.title h1')).toHaveText('3 files');
  await expect(page.locator('.title .reason')).toHaveText(/^bad\.csv: /);
  await named(page, 'Habits').click();
  await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(summary.accuracy));
  expect((await savedReview(page)).summary).toEqual(summary);

  const [games, hands] = [page.getByRole('combobox', { name: 'Game', exact: true }), page.getByLabel('Hands')];
  await games.selectOption({ index: 1 });
  await named(page, 'First move').click();
  await hold('review');
  await hands.selectOption('12');
  await expect(named(page, 'Save as JSON')).toBeDisabled();
  await hold('');
  await settled(page);
  await hands.focus();
  await page.keyboard.press('ArrowRight');
  await expect(card(page)).toContainText('Move 2 of');
  await expect(hands).toHaveValue('12');
  await expect(games).toHaveValue('1');
  expect((await savedReview(page)).games.map(({ limits }) => limits.taps)).toEqual(['12', '12']);

  await page.getByLabel('Reaction, in frames').fill('999');
  await page.getByLabel('Reaction, in frames').blur();
  await expect(page.getByText('Type a whole number from 0 to 120.')).toBeVisible();
  await hold('review');
  await hands.selectOption('das');
  await named(page, 'Cancel').click();
  await expect(hands).toHaveValue('12');
});

test('a match shows both boards in step, and asks which field is yours', async ({ page, scratch }) => {
  const {
    matches: [match],
    games,
  } = reviewOf(await matchFile(scratch));
  const last = match?.win_chance.at(-1);
  await page.goto('');
  await choose(page, await matchFile(scratch));
  await named(page, 'Right').click();
  await page.getByRole('combobox', { name: 'Left' }).selectOption('Someone new…');
  await page.getByPlaceholder('Their name').fill('<b>Rival');
  await page.keyboard.press('Enter');
  await expect(page.locator('.plate h2')).toHaveText(['<b>Rival', 'You']);
  await named(page, 'Last move').click();
  await expect(figure(page, 'To win')).toHaveText([last?.chance ?? NaN, 1 - (last?.chance ?? NaN)].map(percent));
  for (const [side, { moves }] of games.entries()) {
    await expect.poll(() => litCells(page.locator('.side').nth(side))).toEqual(moves.at(-1)?.cells.split(' '));
  }
  await named(page, 'Analyse this move of You').click();
  await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(games[1]?.accuracy ?? null));

  await page.reload();
  await tab(page, 'Library');
  await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(games[1]?.accuracy ?? null));
  await linked(page, '<b>Rival 1').click();
  await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(games[0]?.accuracy ?? null));
  await linked(page, 'match.games, player 1').click();
  await named(page, 'Both boards').click();
  await expect(page.locator('.plate h2')).toHaveText(['<b>Rival', 'You']);
});
