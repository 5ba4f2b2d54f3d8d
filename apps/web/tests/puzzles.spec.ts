import type { Puzzle } from '../src/shared/engine/practice_protocol';
import { named, tab } from './coach';
import { expect, figure, saved, test, upload } from './fixtures';
import { expectSound } from './layout';
import { steerTo } from './play';
import { longbar } from './program';

const printed = (...words: string[]): Puzzle[] =>
  (JSON.parse(longbar('puzzles', ...words, '--taps', 'das', '--json', '--threads', '1')) as { puzzles: Puzzle[] })
    .puzzles;

test('a link is the puzzle that the command line prints; only a first answer is rated, and it lasts', async ({
  page,
  browser,
  baseURL,
}) => {
  const [first, second] = printed('--count', '2');
  const [rating, title] = [figure(page, 'Your rating'), page.locator('h1')];
  await page.goto(first?.link ?? '');
  await expect(rating).toHaveText('1500?');
  await steerTo(page, first?.answer ?? '');
  await expectSound(page, 'Puzzle');
  await page.keyboard.press('Enter');
  await expect(title).toHaveText(/^Solved! \+\d+$/);
  await expect(page.locator('.wrong-move')).toContainText(/The tempting move.+\./);
  await page.keyboard.press('Enter');
  await expect(title).toHaveText(/^Where does/);
  expect(page.url()).not.toContain(first?.link);

  await page.goto(second?.link ?? '');
  await expect(title).toHaveText(`Where does the ${second?.piece ?? ''} go?`);
  await expect(figure(page, 'Lines')).toHaveText(second?.flags.lines ?? '');
  await steerTo(page, second?.tempting ?? '');
  await named(page, 'Place it').click();
  await expect(title).toHaveText(/^Not this time −\d+$/);
  await expect(page.locator('.wrong-move .why')).not.toBeEmpty();
  await expectSound(page, 'Puzzle missed');
  const earned = await rating.innerText();

  await page.reload();
  await named(page, 'Show me').click();
  await expect(title).toHaveText('Here is the answer');
  await expect(figure(page, 'Solved')).toHaveText('1/2');
  await expect(rating).toHaveText(earned);

  await tab(page, 'Library');
  const other = await browser.newPage({ baseURL });
  await other.goto('#library');
  await other.getByLabel('Import').setInputFiles(upload('export', await saved(named(page, 'Export'))));
  await expect(other.getByText(/^Imported/)).toBeVisible();
  await tab(other, 'Puzzles');
  await expect(figure(other, 'Your rating')).toHaveText(earned);
  await other.close();
});

test('a puzzle that is found late does not take the keys from the header', async ({ page }) => {
  await page.goto('#puzzles');
  const drills = page.getByRole('link', { name: 'Drills', exact: true });
  await drills.focus();
  await expect(named(page, 'Show me')).toBeVisible();
  await expect(drills).toBeFocused();
});

test('the puzzle of the day is the same everywhere, and a link to no puzzle gives another', async ({ page }) => {
  await page.clock.setFixedTime(new Date(2027, 2, 1, 12));
  await page.goto('#puzzles?board=xx........&piece=O&next=T');
  await expect(page.getByRole('alert')).toContainText('no one clearly best move');
  await page.getByRole('link', { name: /Puzzle of the day/ }).click();
  await expect(page).toHaveURL(/day=2027-03-01$/);
  await steerTo(page, printed('--day', '2027-03-01')[0]?.answer ?? '');
  await named(page, 'Place it').click();
  await expect(page.locator('#daily')).toContainText('Solved today');
});
