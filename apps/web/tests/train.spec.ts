import { writeFileSync } from 'node:fs';

import { expect, figure, needs, numberIn, saved, test, upload } from './fixtures';
import { longbar } from './program';

test('evolution draws a curve, can be stopped, and ends in a player to save and watch', async ({ page, scratch }) => {
  await page.goto('?speed=0#train');
  const form = page.locator('#evolve');
  await form.getByLabel('Population').fill('64');
  await form.getByLabel('Generations').fill('9999');
  await form.getByRole('button', { name: 'Start' }).click();
  await expect(form.getByRole('img')).toHaveAttribute('aria-label', /with ([3-9]|\d\d+) points/);
  await form.getByRole('button', { name: 'Stop' }).click();
  await expect(form.getByRole('status')).toContainText('Stopped. Generation');
  writeFileSync(scratch('evolved.json'), await saved(form.getByRole('button', { name: 'Save' })));
  expect(longbar('play', '--player', scratch('evolved.json'), '--max-lines', '5', '--json')).toContain('line_cap');
  await form.getByRole('button', { name: 'Watch it play' }).click();
  await expect(page.locator('#bot h2')).toHaveText('evolved.json');
  await expect.poll(() => numberIn(figure(page, 'Lines'))).toBeGreaterThan(0);
});

test('a CNN trains on self-play with live curves, and a stop keeps what it has learnt', async ({ page, scratch }) => {
  await needs(page, 'training');
  await page.goto('#train');
  const form = page.locator('#teach');
  await form.getByLabel('Teacher').selectOption('dt20');
  await form.getByLabel('Steps').fill('1000');
  await form.getByRole('button', { name: 'Start' }).click();
  await expect(form.getByRole('img').first()).toHaveAttribute('aria-label', /with [1-9]\d* points/);
  await form.getByRole('button', { name: 'Stop' }).click();
  await expect(form.getByRole('status')).toHaveText(/^Trained for \d{1,3} steps/);
  writeFileSync(scratch('trained.safetensors'), await saved(form.getByRole('button', { name: 'Save' })));
  expect(longbar('play', '--player', scratch('trained.safetensors'), '--max-lines', '1', '--json')).toContain('score');
  await form.getByRole('button', { name: 'Watch it play' }).click();
  await expect(page.locator('#bot h2')).toHaveText('trained.safetensors');
  await expect(page.locator('.outputs td')).toHaveCount(44);
});

test('a CNN trains on the user’s one game, after a wrong file has been refused', async ({ page, scratch }) => {
  await needs(page, 'training');
  longbar('arena', '--player', 'dt20', '--games', '1', '--max-lines', '20', '--record', scratch('mine.games'));
  await page.goto('#train');
  const form = page.locator('#teach');
  await form.getByLabel('Learn from').selectOption('My records');
  await form.getByLabel('Steps').fill('3');
  await form.getByLabel('Records or a video').setInputFiles(upload('wrong.csv', 'a,b\n'));
  await form.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByRole('alert')).toContainText(/^wrong\.csv: /);
  await form.getByLabel('Records or a video').setInputFiles(scratch('mine.games'));
  await form.getByRole('button', { name: 'Start' }).click();
  await expect(form.getByRole('status')).toHaveText(/^Trained for 3 steps/);
});
