import { readFileSync, writeFileSync } from 'node:fs';

import type { Locator } from '@playwright/test';

import { drop, isGuarded, named, tab } from './coach';
import { expect, figure, needs, saved, test, upload } from './fixtures';
import { longbar } from './program';

const latest = (form: Locator, name: string) => named(form.locator('.latest'), name);
const press = (form: Locator, name: string) => latest(form, name).click();

test('evolution draws a curve, can be stopped, and ends in a player to save and watch', async ({ page, scratch }) => {
  await page.goto('?player=dt20&level=29&lines=200&max-lines=204');
  await expect(figure(page, 'Level')).toHaveText(/29|30/);
  await tab(page, 'Train');
  const form = page.locator('#evolve');
  await form.getByLabel('Bots in a generation').fill('64');
  await form.getByLabel('Generations').fill('9999');
  await press(form, 'Start');
  await expect(form.getByRole('img')).toHaveAttribute('aria-label', /with ([3-9]|\d\d+) points/);
  expect(await isGuarded(page)).toBe(true);
  await press(form, 'Stop');
  await expect(form.getByRole('status')).toContainText('Stopped. Generation');
  expect(await isGuarded(page), 'the bot is not saved').toBe(true);
  writeFileSync(scratch('evolved.json'), await saved(latest(form, 'Save')));
  expect(longbar('play', '--player', scratch('evolved.json'), '--max-lines', '5', '--json')).toContain('line_cap');
  expect(await isGuarded(page)).toBe(false);
  await press(form, 'Watch it play');
  await expect(page.locator('#bot h2')).toContainText('evolved.json');
  await expect(figure(page, 'Level'), 'nothing comes from the link before').toHaveText('18');
  await expect(page).not.toHaveURL(/lines/);

  // A run that is stopped at once has no bot, and the last one's stays.
  await page.goBack();
  await expect(page.locator('#bot')).toBeHidden();
  await form.getByLabel('Bots in a generation').fill('100000');
  await press(form, 'Start');
  await press(form, 'Stop');
  await expect(form.getByRole('status')).toHaveText('Stopped. This run made no bot.');
  await expect(latest(form, 'Save')).toBeHidden();
  await expect(named(form.locator('.earlier'), 'Save')).toBeEnabled();
});

test('a run outlives a reload, failed polls and a second page, and a stop keeps it', async ({ page, scratch }) => {
  await needs(page, 'training');
  await page.goto('#train');
  const form = page.locator('#teach');
  await form.getByLabel('Teacher').selectOption('dt20');
  await form.getByLabel('Training steps').fill('1000000');
  await press(form, 'Start');
  await expect(form.getByRole('status')).toContainText('Step');
  await page.reload();
  await expect(form.getByRole('status')).toContainText(/Step [1-9]/);

  // The browser logs each failed request, which the fixture's own page takes for a fault.
  const second = await page.context().newPage();
  await second.goto('#train');
  const status = second.locator('#teach').getByRole('status');
  await expect(status).toContainText('Step');
  await second.route('**/api/jobs/*', (route) => route.abort());
  await expect(status).toContainText('does not answer');
  await second.unrouteAll();
  await expect(status).toContainText('Step');
  const another = await second.request.post('api/train?source=self&teacher=dt20&steps=1', { data: '' });
  expect([another.status(), await another.text()]).toEqual([409, expect.stringContaining('in training')]);
  await press(second.locator('#teach'), 'Stop');
  await second.close();

  await expect(form.getByRole('status')).toHaveText(/^Stopped\. Trained for [\d,]+ steps?\.$/);
  await expect(form.getByRole('img').first()).toHaveAttribute('aria-label', /with [1-9]\d* points/);
  writeFileSync(scratch('trained.safetensors'), await saved(latest(form, 'Save')));
  expect(longbar('play', '--player', scratch('trained.safetensors'), '--max-lines', '1', '--json')).toContain('score');
  await press(form, 'Watch it play');
  await expect(page.locator('#bot h2')).toContainText('trained.safetensors');
  await expect(page.locator('.outputs td')).toHaveCount(44);
});

test('chosen and dropped files make a bot to race, and a wrong one does not take it away', async ({
  page,
  scratch,
}) => {
  await needs(page, 'training');
  const record = (seed: string, name: string) => {
    const game = ['--player', 'dt20', '--games', '1', '--max-lines', '20', '--taps', '13', '--seed', seed];
    longbar('arena', ...game, '--record', scratch(name));
    return readFileSync(scratch(name));
  };
  const header = record('1', 'mine.csv').toString().split('\n')[0] ?? '';
  await page.goto('#train');
  const form = page.locator('#imitate');
  await press(form, 'Start');
  await expect(page.getByRole('alert')).toContainText('Choose or drop a video');

  const chooser = form.getByLabel('Choose or drop');
  await chooser.setInputFiles([upload('<b>.games', record('1', 'a.games')), upload('empty.csv', `${header}\n`)]);
  await drop(page, { 'dropped.games': record('2', 'b.games') });
  await expect(form.getByLabel('Chosen files').getByRole('listitem')).toHaveCount(3);
  await form.getByLabel('Training steps').fill('2');
  await form.getByLabel('Test games').fill('0');
  await press(form, 'Start');
  await expect(form.getByRole('status')).toHaveText('Trained for 2 steps on <b>.games, empty.csv, dropped.games.');
  await expect(form.getByLabel('Warnings')).toContainText('empty.csv: ');
  await expect(form.getByLabel('Results')).toContainText(/of 2 games.*that it never saw.*13 Hz/);

  await press(form, 'Race your bot');
  await expect(page.locator('#bot h2')).toContainText('like <b>.safetensors');
  await expect(page).toHaveURL(/(?=.*mode=race)(?=.*taps=13)/);

  await page.goBack();
  await chooser.setInputFiles(upload('wrong.csv', 'a,b\n'));
  await press(form, 'Start');
  await expect(page.getByRole('alert')).toContainText(/^wrong\.csv: .* Remove that file/);
  await expect(latest(form, 'Save')).toBeHidden();
  await expect(named(form.locator('.earlier'), 'Save')).toBeEnabled();
  await expect(form.getByLabel('Results')).toBeHidden();
});
