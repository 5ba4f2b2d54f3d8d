import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import type { Page } from '@playwright/test';

import type { Review } from '../src/shared/engine/coach_protocol';
import { accuracyText, KINDS } from '../src/unported/grades';
import { choose, gameFile, holdable, named, reviewOf, settled, tab } from './coach';
import { expect, figure, needs, saved, test, upload } from './fixtures';
import { longbar } from './program';
import { clip } from './video';

const NAME = '<img src=x>.games';

const savedReview = async (page: Page) => JSON.parse(String(await saved(named(page, 'Save as JSON')))) as Review;

test('a record gets the review of the command line, to step through and save', async ({ page, scratch }) => {
  const file = gameFile(scratch, NAME);
  const review = reviewOf(file, '--out', scratch('written.html'));
  const { worst: [worst = 0] = [], moves = [], accuracy = null } = review.games[0] ?? {};
  const { grade, kind, reason, alternatives } = moves[worst] ?? {};
  const expectWorstMove = async () => {
    await expect(page.locator('h1')).toHaveText(NAME);
    await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(accuracy));
    await expect(page.locator('.hands')).toHaveText('15 Hz from the record');
    await expect(page.locator('.move-facts')).toContainText(`Move ${worst + 1} of`);
    await expect(page.locator('.move-facts .grade')).toContainText(grade ?? 'a grade');
    await expect(page.locator('.move-facts .kind')).toHaveText(kind ? KINDS[kind] : 'a kind');
    await expect(page.locator('.stepper .why')).toHaveText(reason ?? 'a reason');
    await expect(page.locator('.follow-up')).toContainText('After the best move');
    await expect(page.locator('.alternatives li')).toHaveCount(alternatives?.length ?? -1);
    await expect(page.locator('.habits b')).toHaveText(review.summary.habits.map(({ text }) => text));
  };
  await page.goto('#review');
  await choose(page, file);
  await expectWorstMove();
  expect(await savedReview(page)).toEqual(review);
  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(page.locator('.move-facts')).toContainText('Move 2 of');
  const html = String(await saved(named(page, 'Save as HTML')));
  expect(html === readFileSync(scratch('written.html'), 'utf8')).toBe(true);

  await page.goto(pathToFileURL(scratch('written.html')).href);
  await expectWorstMove();
  await page.keyboard.press('End');
  await expect(page.locator('.move-facts')).toContainText(`Move ${moves.length} of`);
});

test('files that come together are summed up, and a setting keeps the place', async ({ page, scratch }) => {
  const hold = await holdable(page);
  writeFileSync(scratch('bad.csv'), 'x,y\n1,2\n');
  const files = [scratch('bad.csv'), gameFile(scratch, 'game2.games', 2), gameFile(scratch, 'game10.games', 3)];
  const { summary } = reviewOf(...files);
  await page.goto('#review');
  await choose(page, [...files].reverse());
  await expect(page.locator('h1')).toHaveText('3 files');
  await expect(page.locator('#review .reason')).toHaveText(/^bad\.csv: /);
  await expect(figure(page, 'All games')).toHaveText(accuracyText(summary.accuracy));
  expect((await savedReview(page)).summary).toEqual(summary);

  const [games, facts] = [page.getByRole('combobox', { name: 'Game', exact: true }), page.locator('.move-facts')];
  await games.selectOption({ index: 1 });
  await games.focus();
  for (const key of ['Home', 'ArrowRight']) await page.keyboard.press(key);
  const taps = page.locator('#review-form').getByLabel('Taps');
  await hold('review');
  await taps.selectOption('12');
  await expect(named(page, 'Save as JSON')).toBeDisabled();
  await expect(named(page, 'Save as HTML')).toBeDisabled();
  await hold('');
  await settled(page);
  await taps.focus();
  await page.keyboard.press('ArrowRight');
  await expect(facts).toContainText('Move 3 of');
  await expect(taps).toHaveValue('12');
  await expect(games).toHaveValue(/^game10\.games/);
  expect((await savedReview(page)).games.map(({ limits }) => limits.taps)).toEqual(['12', '12']);

  await hold('review');
  await taps.selectOption('das');
  await named(page, 'Cancel').click();
  await expect(page.locator('#review-status')).toHaveText('Cancelled.');
  await expect(taps).toHaveValue('12');
  await expect.poll(() => page.workers()).toHaveLength(0);
});

test('damaged files get a message, and a record without paths is judged by a guess', async ({ page, scratch }) => {
  const file = gameFile(scratch, NAME);
  const cut = readFileSync(file).subarray(0, 50);
  await page.goto('#review');
  for (const bad of [upload('cut.games', cut), upload('a.ngf', 'text')]) {
    await choose(page, bad);
    await expect(page.getByRole('alert')).toContainText(new RegExp(`^${bad.name}: `));
  }
  longbar('convert', file, '--out', scratch('own.csv'));
  const withoutRules = readFileSync(scratch('own.csv'), 'utf8').replace(',rules', ',remark');
  await choose(page, upload('plain.csv', withoutRules));
  await expect(page.locator('.hands')).toContainText('a guess');
});

test("a video's result outlasts a bad Reaction, and a bad file that interrupts another", async ({ page, scratch }) => {
  await needs(page, 'video');
  const hold = await holdable(page);
  await page.goto('#review');
  const reaction = page.locator('#review-form').getByLabel('Reaction');
  await reaction.fill('999');
  await reaction.blur();
  await choose(page, clip(scratch));
  await expect(page.getByRole('alert')).toContainText('Reaction must be');
  await reaction.fill('20');
  await reaction.blur();
  await expect(page.locator('.limits')).toContainText('reaction 20 frames (as asked)');
  await page.keyboard.press('End');
  const time = /at (\d+:\d\d)/.exec(await page.locator('.move-facts').innerText())?.[1] ?? 'a time';
  await expect(page.getByRole('img', { name: `The video at ${time}` })).toBeVisible();

  await hold('review');
  await choose(page, upload('second.mp4', readFileSync(clip(scratch))));
  await choose(page, upload('a.csv', 'x,y\n1,2\n'));
  await hold('');
  await expect(page.getByRole('alert')).toContainText(/^a\.csv: /);
  await expect(page.locator('#review-status')).toHaveText('The review of second.mp4 was not finished.');
  await page.locator('#review-form').getByLabel('Taps').selectOption('das');
  await expect(page.locator('.hands')).toHaveText('DAS as asked');
  await expect(page.locator('h1')).toHaveText('clip.mp4');

  await page.reload();
  await tab(page, 'Library');
  await named(page, 'clip.mp4').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), named(page, 'Show the video').click()]);
  await chooser.setFiles(clip(scratch));
  await expect(page.getByRole('img', { name: /^The video at/ })).toBeVisible();
});
