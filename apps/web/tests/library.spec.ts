import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';

import type { Page } from '@playwright/test';

import { accuracyText } from '../src/shared/words';
import { ask, choose, drop, gameFile, isGuarded, linked, matchFile, named, reviewOf, settled, tab } from './coach';
import { expect, figure, saved, test, upload } from './fixtures';
import { releasedSample } from './program';

interface Stored {
  entries: { id: string; drills: { id: string }[] }[];
  games: { id: string }[];
  progress: { id: string }[];
}

const rows = (page: Page) => page.locator('#library-list tbody tr');

const bring = (page: Page, name: string, content: string | Buffer) =>
  page.getByLabel('Import').setInputFiles(upload(name, content));

const linesOf = (exported: Buffer) =>
  String(gunzipSync(exported))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Record<string, unknown>);

async function removeAll(page: Page): Promise<void> {
  page.once('dialog', (question) => void question.accept());
  await named(page, 'Remove all').click();
}

/** The ids of the drills that the library has stored. */
const storedDrills = (page: Page): Promise<string[]> =>
  page.evaluate(async () => {
    const answerTo = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answerTo(indexedDB.open('longbar-library'));
    const entries = (await answerTo(
      database.transaction('entries').objectStore('entries').getAll(),
    )) as Stored['entries'];
    return entries.flatMap(({ drills }) => drills.map(({ id }) => id)).sort();
  });

test('the library lasts, sums up, and goes out and in again whole, under any name', async ({ page, scratch }) => {
  const files = [gameFile(scratch, 'game2.games', 2), gameFile(scratch, 'game10.games', 3)];
  const review = reviewOf(...files);
  await page.goto('');
  await choose(page, files);
  await settled(page);
  await tab(page, 'Library');
  await drop(page, { 'copy.mp4': gzipSync(readFileSync(files[0] ?? '')) });
  await expect(page.locator('.title h1')).toHaveText('copy.mp4');
  await page.reload();
  await tab(page, 'Library');
  await expect(rows(page)).toHaveCount(2);
  await expect(figure(page, 'Accuracy')).toHaveText(accuracyText(review.summary.accuracy));
  await named(page, 'Rename').click();
  await page.getByLabel('Name', { exact: true }).fill('Sam');
  await page.keyboard.press('Enter');
  const warnings = page.locator('#library-warnings');
  await expect(warnings).toContainText('2 games not exported yet');
  await expect(warnings, 'the test has a port of its own').toContainText(
    'Games that you reviewed before are at http://127.0.0.1:8418/',
  );
  const exported = await saved(named(page, 'Export'));
  await expect(warnings).not.toContainText('not exported yet');
  expect(JSON.stringify(linesOf(exported)[0]?.records)).toContain('"Sam"');
  await removeAll(page);
  await expect(page.getByText('No games yet')).toBeVisible();

  const [head = '', first = '', second = ''] = String(gunzipSync(exported)).split('\n');
  const faults = {
    'has version 2': [head.replace('"version":1', '"version":2'), first],
    'expected an exported library': ['[]'],
    'game 1: move 1: ': [head, first.replace(/("moves":\[.*?"cells":")/, '$1x'), second],
    'cut off after 1 of 2 games': [head, second],
  };
  for (const [fault, lines] of Object.entries(faults)) {
    await bring(page, 'a.jsonl', lines.join('\r\n'));
    await expect(warnings).toContainText(fault);
  }
  await expect(rows(page)).toHaveCount(1);
  await linked(page, "Longbar's home").click();
  await drop(page, { 'longbar-library.jsonl (1).gz': exported });
  await expect(page.locator('#library-status')).toHaveText('Imported 1 game; 1 already here.');
  expect(linesOf(await saved(named(page, 'Export'))).slice(1)).toEqual(linesOf(exported).slice(1));
  await removeAll(page);
  await bring(page, 'review.txt', Buffer.from(`\uFEFF${JSON.stringify(review, null, 2)}`, 'utf16le'));
  await expect(rows(page)).toHaveCount(2);
});

test('a library that d2d65a4 stored or exported opens whole, with its drills', async ({ page, browser, baseURL }) => {
  const text = String(gunzipSync(releasedSample('indexeddb.json.gz')));
  const stored = JSON.parse(text) as Stored;
  const released = linesOf(releasedSample('library.jsonl.gz'));
  const expectWhole = async (library: Page) => {
    await expect(linked(library, 'You 1')).toBeVisible();
    await expect(linked(library, 'Not named 2')).toBeVisible();
    const [head, ...games] = linesOf(await saved(named(library, 'Export')));
    expect(head?.drills).toEqual(released[0]?.drills);
    expect(games.map(({ id, date, record }) => [id, date, record])).toEqual(
      released.slice(1).map(({ id, date, record }) => [id, date, record]),
    );
    expect(await storedDrills(library)).toEqual(expect.arrayContaining(stored.progress.map(({ id }) => id)));
    await linked(library, 'alone.csv').click();
    await expect(figure(library, 'Accuracy')).toHaveText(
      accuracyText((released[1]?.game as { accuracy: number }).accuracy),
    );
    await library.goBack();
  };
  await page.route('**/blank', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=icon.svg>' }),
  );
  await page.goto('blank');
  await page.evaluate((json) => {
    const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const tables = JSON.parse(json, (_, value: { buffer?: string; bytes?: string } | null) =>
      value?.buffer ? bytesOf(value.buffer).buffer : value?.bytes ? bytesOf(value.bytes) : value,
    ) as Record<string, object[]>;
    const request = indexedDB.open('longbar-library', 1);
    request.onupgradeneeded = () => {
      for (const [name, all] of Object.entries(tables)) {
        const table = request.result.createObjectStore(name, { keyPath: 'id' });
        for (const row of all) table.put(row);
      }
    };
    return new Promise((resolve) => (request.onsuccess = () => resolve(true)));
  }, text);
  await page.goto('./#library');
  await expectWhole(page);
  expect(await storedDrills(page)).toEqual(stored.entries.flatMap(({ drills }) => drills.map(({ id }) => id)).sort());
  await named(page, 'Judge them again').click();
  await expect(page.getByText('An earlier Longbar')).toBeHidden();
  expect(linesOf(await saved(named(page, 'Export')))[0]).toMatchObject({ count: 3, drills: released[0]?.drills });
  await linked(page, 'alone.csv').click();
  await expect(figure(page, 'Strength')).toContainText(/\d/);

  const other = await browser.newPage({ baseURL });
  await other.goto('#library');
  await bring(other, 'library.jsonl.gz', releasedSample('library.jsonl.gz'));
  await expectWhole(other);
  await other.close();
});

test('an option brings back no removed game, and another judge neither spreads nor erases drills', async ({
  page,
  scratch,
}) => {
  await page.goto('');
  await choose(page, await matchFile(scratch));
  await named(page, 'Left').click();
  await named(page, 'Analyse this move of You').click();
  await tab(page, 'Library');
  await linked(page, 'Right in match.games 1').click();
  await removeAll(page);
  await expect(page.getByRole('navigation', { name: 'People' })).toBeHidden();
  await tab(page, 'Review');
  await named(page, 'Options').click();
  await page.getByLabel('Hands').selectOption('das');
  await settled(page);
  await tab(page, 'Library');
  await expect(rows(page)).toContainText(['DAS']);
  await expect(page.getByRole('navigation', { name: 'People' })).toBeHidden();

  const drills = await storedDrills(page);
  expect(drills).not.toHaveLength(0);
  await linked(page, 'match.games').click();
  await named(page, 'Options').click();
  await page.getByRole('combobox', { name: 'Judge' }).selectOption('genetic');
  await settled(page);
  await named(page, 'Numbers').click();
  await expect(page.locator('.limits')).toContainText('Judged by genetic');
  expect(await storedDrills(page)).toEqual(drills);
  await drop(page, { 'new.games': readFileSync(gameFile(scratch, 'game2.games', 2)) });
  await expect(page.locator('.title h1')).toHaveText('new.games');
  await named(page, 'Numbers').click();
  await expect(page.locator('.limits')).toContainText(/Judged by champion.*15/);
});

test('full storage gets a message, the game can still be exported, and closing asks', async ({
  page,
  scratch,
  baseURL,
}) => {
  await page.goto('#review');
  await ask(page, 'Judge', 'dt20');
  expect(await isGuarded(page)).toBe(false);
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL ?? '').origin, quotaSize: 1 });
  await choose(page, gameFile(scratch, 'game2.games', 2));
  await expect(page.getByRole('alert')).toContainText("The browser's storage is full");
  await expect(page.locator('.title h1')).toHaveText('game2.games');
  await tab(page, 'Library');
  await expect(rows(page)).toHaveCount(1);
  await expect(page.locator('#library-warnings')).toContainText('storage is full');
  expect(String(gunzipSync(await saved(named(page, 'Export'))))).toContain('"file":"game2.games"');
  expect(await isGuarded(page)).toBe(true);
});
