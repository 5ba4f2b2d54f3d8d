// The address, the form and the game agree, and nothing that changes them costs a person their game.
import type { Page } from '@playwright/test';

import { drop, isGuarded } from './coach';
import { expect, figure, litCells, numberIn, test } from './fixtures';
import { model, openAsPerson } from './play';
import { flagsOf, longbar } from './program';

const STACK = '0'.repeat(180) + '1111111110'.repeat(2);

const control = (page: Page, name: string) => page.locator(`#game [name="${name}"]`);

test('a link is the game that the command line plays, and the form shows it', async ({ page }) => {
  const links: Record<string, string>[] = [
    { player: 'dellacherie', level: '29', taps: '12', reaction: '6', seed: '7' },
    { player: 'dt20', 'gym-seed': '12AB34', taps: 'das', 'quick-tap': 'true', 'max-lines': '12' },
    { player: 'dt20', board: STACK, lines: '127', piece: 'I', next: 'O', 'max-lines': '140', seed: '2' },
    { rules: 'research', height: '6', seed: '5' },
  ];
  for (const link of links) {
    const game = JSON.parse(longbar('play', ...flagsOf(link), '--json')) as { score: number; lines: number };
    await page.goto(`?${new URLSearchParams(link).toString()}&speed=0&utm_source=chat`);
    await expect(page.getByRole('button', { name: 'Again' })).toBeVisible();
    expect([await numberIn(figure(page, 'Score')), await numberIn(figure(page, 'Lines'))]).toEqual([
      game.score,
      game.lines,
    ]);
    for (const [name, value] of Object.entries(link)) {
      const field = expect(control(page, name));
      await (value === 'true' ? field.toBeChecked() : field.toHaveValue(value));
    }
    expect(Object.fromEntries(new URL(page.url()).searchParams)).toMatchObject(link);
    await expect(page.getByRole('alert')).toBeHidden();
  }
});

test('what a link asks for in vain is named, and a game starts all the same', async ({ page }) => {
  await page.goto('?player=<b>nobody&level=999&height=9&max_lines=5&seed=1');
  await expect(page.getByRole('alert')).toContainText('player=<b>nobody, level=999, height=9, max_lines=5,');
  await expect(figure(page, 'Level')).toHaveText('18');
  await page.goto('?player=dt20&gym-seed=xyz');
  await expect(page.getByRole('alert')).toContainText('xyz');
  await expect(page.locator('#bot')).toBeVisible();
  await expect(page).not.toHaveURL(/xyz/);
});

test('an empty seed gets a number, a bad value changes nothing, and Back brings the game before', async ({ page }) => {
  const seat = await openAsPerson(page);
  const type = async (name: string, value: string) => {
    await control(page, name).fill(value);
    await page.keyboard.press('Tab');
  };
  await type('seed', '');
  await expect(page).toHaveURL(/seed=(?!3$)\d+$/);
  await expect(control(page, 'seed')).toHaveValue(new URL(page.url()).searchParams.get('seed') ?? 'a seed');
  await type('level', '9');
  await expect(figure(seat, 'Level')).toHaveText('9');
  await type('level', '999');
  await expect(page.locator('#game')).toContainText('Type a whole number from 0 to 255');
  await expect(figure(seat, 'Level')).toHaveText('9');
  await page.goBack();
  await expect(figure(seat, 'Level')).toHaveText('0');
  await expect(control(page, 'level')).toHaveValue('0');
  await page.goForward();
  await expect(figure(seat, 'Level')).toHaveText('9');
});

test('no key, button, setting or file throws a person’s game away', async ({ page }) => {
  const seat = await openAsPerson(page);
  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowDown');
  await expect.poll(() => numberIn(figure(seat, 'Score'))).toBeGreaterThan(0);
  await page.keyboard.up('ArrowDown');
  await page.getByText('Position and more').click();
  await expect(seat.locator('.banner')).toHaveText('Paused');
  const [cells, address] = [await litCells(seat), page.url()];
  const isBack = async () => {
    await expect(seat.locator('.banner')).toHaveText('Paused');
    await expect.poll(() => litCells(seat)).toEqual(cells);
  };

  const changes = [
    () => page.getByRole('button', { name: 'Restart' }).click(),
    () => page.keyboard.press('n'),
    () => control(page, 'taps').selectOption('12'),
    () => control(page, 'mode').selectOption('watch'),
  ];
  for (const change of changes) {
    await change();
    await page.getByRole('button', { name: 'Back to your game' }).click();
    await isBack();
    await expect(page).toHaveURL(address);
  }
  await page.keyboard.press('n');
  await expect(page.locator('#earlier-list')).toContainText('unfinished');
  expect(await isGuarded(page), 'a game that is set aside is guarded too').toBe(true);
  await page.goBack();
  await isBack();

  await control(page, 'player').selectOption('bcts');
  await drop(page, { 'mine.json': model('dt10.json') });
  await expect(page).toHaveURL(/mode=play&player=mine.json/);
  await isBack();
  await page.keyboard.press('Enter');
  await expect.poll(() => litCells(seat), 'it goes on').not.toEqual(cells);

  expect(await isGuarded(page)).toBe(true);
});

test('a lost race stays after P, to be reviewed', async ({ page }) => {
  const tower = '0'.repeat(40) + '1111111110'.repeat(16);
  const seat = await openAsPerson(page, `mode=race&level=18&board=${tower}&piece=I&next=O`);
  const address = page.url();
  await page.keyboard.press('Enter');
  await expect(page.locator('#standing')).toHaveText('dt20 wins.');
  await page.keyboard.press('p');
  await expect(page.locator('#bot .banner')).not.toBeEmpty();
  await expect(seat.locator('.banner')).toHaveText('Topped out');
  await expect(page).toHaveURL(address);
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await expect(page.locator('.title h1')).toHaveText(/^Your race with dt20/);
});
