import { readFileSync, writeFileSync } from 'node:fs';

import type { Locator, Page } from '@playwright/test';

import { tab } from './coach';
import { expect, figure, needs, numberIn, saved, test, upload } from './fixtures';
import { longbar } from './program';

const press = (form: Locator, name: string) => form.getByRole('button', { name, exact: true }).click();

async function drop(page: Page, name: string, bytes: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([new Uint8Array(content)], fileName));
      return dropped;
    },
    [name, [...bytes]] as [string, number[]],
  );
  await page.locator('#train').dispatchEvent('drop', { dataTransfer });
}

test('evolution draws a curve, can be stopped, and ends in a player to save and watch', async ({ page, scratch }) => {
  await page.goto('?speed=0#train');
  const form = page.locator('#evolve');
  await form.getByLabel('Population').fill('64');
  await form.getByLabel('Generations').fill('9999');
  await press(form, 'Start');
  await expect(form.getByRole('img')).toHaveAttribute('aria-label', /with ([3-9]|\d\d+) points/);
  await press(form, 'Stop');
  await expect(form.getByRole('status')).toContainText('Stopped. Generation');
  writeFileSync(scratch('evolved.json'), await saved(form.getByRole('button', { name: 'Save' })));
  expect(longbar('play', '--player', scratch('evolved.json'), '--max-lines', '5', '--json')).toContain('line_cap');
  await press(form, 'Watch it play');
  await expect(page.locator('#bot h2')).toHaveText('evolved.json');
  await expect.poll(() => numberIn(figure(page, 'Lines'))).toBeGreaterThan(0);

  // A run that is stopped at once has no player, and does not offer the last one's.
  await tab(page, 'Train');
  await form.getByLabel('Population').fill('100000');
  await press(form, 'Start');
  await press(form, 'Stop');
  await expect(form.getByRole('status')).toHaveText('Stopped. There is no player to save.');
  await expect(form.getByRole('button', { name: 'Save' })).toBeDisabled();
});

test('a run outlives a reload, failed polls and a second page, and a stop keeps it', async ({ page, scratch }) => {
  await needs(page, 'training');
  await page.goto('#train');
  const form = page.locator('#teach');
  await form.getByLabel('Teacher').selectOption('dt20');
  await form.getByLabel('Steps').fill('1000000');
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
  await expect(status).toContainText('The server does not answer');
  await second.unrouteAll();
  await expect(status).toContainText('Step');
  const another = await second.request.post('api/train?source=self&teacher=dt20&steps=1', { data: '' });
  expect([another.status(), await another.text()]).toEqual([409, expect.stringContaining('in training')]);
  await press(second.locator('#teach'), 'Stop');
  await second.close();

  await expect(form.getByRole('status')).toHaveText(/^Stopped\. Trained for [\d,]+ steps?\.$/);
  await expect(form.getByRole('img').first()).toHaveAttribute('aria-label', /with [1-9]\d* points/);
  writeFileSync(scratch('trained.safetensors'), await saved(form.getByRole('button', { name: 'Save' })));
  expect(longbar('play', '--player', scratch('trained.safetensors'), '--max-lines', '1', '--json')).toContain('score');
  await press(form, 'Watch it play');
  await expect(page.locator('#bot h2')).toHaveText('trained.safetensors');
  await expect(page.locator('.outputs td')).toHaveCount(44);
});

test('chosen and dropped files make a bot to race, and a wrong one leaves nothing to save', async ({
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
  await drop(page, 'dropped.games', record('2', 'b.games'));
  await expect(form.getByLabel('Chosen files').getByRole('listitem')).toHaveCount(3);
  await form.getByLabel('Steps').fill('2');
  await form.getByLabel('Trial games').fill('0');
  await press(form, 'Start');
  await expect(form.getByRole('status')).toHaveText('Trained for 2 steps on <b>.games, empty.csv, dropped.games.');
  await expect(form.getByLabel('Warnings')).toContainText('empty.csv: ');
  await expect(form.getByLabel('Results')).toContainText(/of 2 games.*that it never saw.*13 Hz/);

  await press(form, 'Race your bot');
  await expect(page.locator('#bot h2')).toHaveText('like <b>.safetensors');
  await expect(page.locator('#game [name=mode]')).toHaveValue('race');
  await expect(page.locator('#game [name=taps]')).toHaveValue('13');

  await tab(page, 'Train');
  await chooser.setInputFiles(upload('wrong.csv', 'a,b\n'));
  await press(form, 'Start');
  await expect(page.getByRole('alert')).toContainText(/^wrong\.csv: .* Remove that file/);
  await expect(form.getByRole('button', { name: 'Save' })).toBeDisabled();
  await expect(form.getByLabel('Results')).toBeHidden();
});

test('the route that trains on one file of records still does', async ({ page, scratch }) => {
  await needs(page, 'training');
  longbar('arena', '--player', 'dt20', '--games', '1', '--max-lines', '20', '--record', scratch('mine.games'));
  const started = await page.request.post('api/train?source=records&steps=3&name=mine.games', {
    data: readFileSync(scratch('mine.games')),
  });
  const job = `api/jobs/${await started.text()}`;
  await expect
    .poll(async () => (await page.request.get(job)).json() as Promise<unknown>)
    .toMatchObject({ state: 'done', status: 'Step 3 of 3' });
  expect((await (await page.request.get(`${job}/result`)).body()).includes('"kind":"cnn"')).toBe(true);
});

test('a bundle of files that is cut off or malformed is refused', async ({ page }) => {
  for (const [body, cause] of [
    ['9 a.csv\nabc', 'a.csv: the upload was cut off'],
    ['a.csv\n', 'expected each file after a line'],
    ['0 a.csv\n'.repeat(201), 'more than 200 files'],
    ['', 'no file'],
  ] as const) {
    const answer = await page.request.post('api/imitate', { data: Buffer.from(body) });
    expect([answer.status(), await answer.text()]).toEqual([400, expect.stringContaining(cause)]);
  }
});
