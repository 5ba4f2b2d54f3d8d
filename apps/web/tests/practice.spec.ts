import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';

import type { Page } from '@playwright/test';

import { accuracyText } from '../src/unported/grades';
import { choose, gameFile, named, reviewOf, settled, tab } from './coach';
import { expect, figure, numberIn, saved, test, upload } from './fixtures';
import { singleFile } from './video';

const rows = (page: Page) => page.locator('#library-list tbody tr');

const bring = (page: Page, name: string, content: string | Buffer) =>
  page.locator('#library-file').setInputFiles(upload(name, content));

/** Shifts and turns the drill's piece until it is on these cells. */
async function steerTo(page: Page, cells: string): Promise<void> {
  await page.locator('.picker').evaluate((picker, wanted) => {
    const across = (key: string) => Array<string[]>(9).fill([key, 'ArrowDown', 'ArrowDown']).flat();
    const sweep = ['x', ...across('ArrowLeft'), ...across('ArrowRight')];
    for (const key of [...sweep, ...sweep, ...sweep, ...sweep]) {
      if (picker.dataset.cells !== wanted) dispatchEvent(new KeyboardEvent('keydown', { key }));
    }
  }, cells);
  await expect(page.locator('.picker')).toHaveAttribute('data-cells', cells);
}

test('the library lasts, sums up, and goes out and in again whole', async ({ page, scratch }) => {
  const files = [gameFile(scratch, 'game2.games', 2), gameFile(scratch, 'game10.games', 3)];
  const review = reviewOf(...files);
  await page.goto('#review');
  await choose(page, files);
  await settled(page);
  await choose(page, upload('copy.games', readFileSync(files[0] ?? '')));
  await expect(page.locator('h1')).toHaveText('copy.games');
  await page.reload();
  await tab(page, 'Library');
  await expect(rows(page)).toHaveCount(2);
  await expect(figure(page, 'All games')).toHaveText(accuracyText(review.summary.accuracy));
  const exported = await saved(named(page, 'Export'));
  const empty = async () => {
    page.once('dialog', (question) => void question.accept());
    await named(page, 'Remove all').click();
    await expect(page.getByText('No games yet')).toBeVisible();
  };
  await empty();

  const [head = '', first = '', second = ''] = String(gunzipSync(exported)).split('\n');
  const faults = {
    'has version 2': [head.replace('"version":1', '"version":2'), first],
    'expected an exported library': ['[]'],
    'game 1: move 1: ': [head, first.replace('"cells":"', '"cells":"x'), second],
    'cut off after 1 of 2 games': [head, second],
  };
  for (const [fault, lines] of Object.entries(faults)) {
    await bring(page, 'a.jsonl', lines.join('\r\n'));
    await expect(page.locator('#library-warnings')).toContainText(fault);
  }
  await expect(rows(page)).toHaveCount(1);
  await bring(page, 'library.jsonl.gz', exported);
  await expect(page.locator('#library-status')).toHaveText('Imported 1 game; 1 already here.');
  expect(gunzipSync(await saved(named(page, 'Export'))).equals(gunzipSync(exported))).toBe(true);

  await named(page, 'game10.games').click();
  await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(review.games[1]?.accuracy ?? null));
  await page.locator('#review-form').getByLabel('Taps').selectOption('das');
  await expect(page.locator('.hands')).toHaveText('DAS as asked');
  await tab(page, 'Library');
  await expect(rows(page).filter({ hasText: 'game10.games' })).toContainText('DAS');
  await empty();
  await bring(page, 'review.json', Buffer.from(`\uFEFF${JSON.stringify(review, null, 2)}`, 'utf16le'));
  await expect(rows(page)).toHaveCount(2);
});

test('full storage gets a message, and the game can still be exported', async ({ page, scratch, baseURL }) => {
  await page.goto('#review');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL ?? '').origin, quotaSize: 1 });
  await choose(page, gameFile(scratch, 'game2.games', 2));
  await expect(page.getByRole('alert')).toContainText("The browser's storage is full");
  await expect(page.locator('h1')).toHaveText('game2.games');
  await tab(page, 'Library');
  await expect(rows(page)).toHaveCount(1);
  await expect(page.locator('#library-warnings')).toContainText('storage is full');
  expect(String(gunzipSync(await saved(named(page, 'Export'))))).toContain('"file":"game2.games"');
});

test('from disk, mistakes become drills, and one that was missed comes back', async ({ page, scratch }) => {
  const file = gameFile(scratch, 'game2.games', 2);
  const moves = reviewOf(file).games[0]?.moves ?? [];
  const moveOf = (origin: string) => moves[Number(/\d+/.exec(origin)?.[0]) - 1];
  await page.goto(`${pathToFileURL(singleFile(scratch)).href}#drills`);
  await expect(page.getByText('No drills yet')).toBeVisible();
  await tab(page, 'Review');
  await choose(page, file);
  await settled(page);
  await tab(page, 'Drills');
  const [question, verdict] = [page.locator('#drill-origin'), page.locator('#drill-verdict')];
  await expect(question).toContainText('game2.games');
  const [missed, count] = [await question.innerText(), await numberIn(figure(page, 'To do'))];
  const worst = moveOf(missed);
  await steerTo(page, worst?.cells ?? '');
  await page.keyboard.press('Enter');
  await expect(verdict).toContainText('Not this time');
  await expect(page.locator('#drill-lesson .why')).toHaveText(worst?.reason ?? 'a reason');
  await page.keyboard.press('Enter');
  await expect(question).not.toHaveText(missed);
  await steerTo(page, moveOf(await question.innerText())?.best ?? '');
  await named(page, 'Place it').click();
  await expect(verdict).toContainText('Yes: the best move');
  await expect(page.locator('.comeback')).toContainText('in 1 day');
  await expect(figure(page, 'To do')).toHaveText(String(count - 2));

  await page.clock.setFixedTime(Date.now() + 120_000);
  await page.reload();
  await expect(question).toHaveText(missed);
  await expect(figure(page, 'To do')).toHaveText(String(count - 1));
  await named(page, 'Play it at speed').click();
  await expect(figure(page.locator('#person'), 'Lines')).toHaveText(String(worst?.lines));
  await named(page, 'Start').click();
  await page.getByRole('link', { name: 'Why?' }).click();
  await expect(page.locator('.comeback')).toContainText('This drill comes back');
  await expect(figure(page, 'To do')).toHaveText(String(count - 2));
});
