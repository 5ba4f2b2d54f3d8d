// Every screen, at a phone's, a laptop's and a large display's size.
import { choose, drop, gameFile, linked, matchFile, named, settled } from './coach';
import { expect, test } from './fixtures';
import { expectSound, SIZES } from './layout';

test('one key leads to a graded move of the example, whose board and controls stay in sight', async ({ page }) => {
  await page.goto('');
  await expect(page.locator('.glimpse .grade')).toBeVisible();
  await expectSound(page, 'home');
  await linked(page, /^See an example/).press('Enter');
  await expect(page.locator('.move-card .grade')).toBeVisible();
  await expect(page.getByText('Played by a simulated person')).toBeVisible();
  await expect(page.locator('.ending')).toContainText('Why it was lost');
  await expectSound(page, 'analysis');
  for (const size of SIZES) {
    await page.setViewportSize(size);
    for (const part of ['.stage .field', '.stage [data-figure=Next]', '.controls', '.move-card .why'])
      await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  }
  await named(page, 'Habits').press('Enter');
  await expectSound(page, 'habits');
  await named(page, 'Numbers').press('Enter');
  await named(page, 'Try a move').press('Enter');
  await expect(page.locator('.picker-pad')).toHaveAttribute('data-cells', /:/);
  for (const key of ['ArrowLeft', 'x', 'Enter']) await page.keyboard.press(key);
  await expect(page.locator('.tried li')).toHaveCount(1);
  await expectSound(page, 'line');
  await linked(page, 'See a match').press('Enter');
  await expect(page.locator('.plate')).toHaveCount(2);
  await expectSound(page, 'match');
});

test('no screen is cut off or covered, also under a notice, and axe finds nothing serious', async ({
  page,
  scratch,
}) => {
  await page.goto('#review');
  await expectSound(page, 'start');
  await choose(page, [
    gameFile(scratch, 'game2.games', 2),
    gameFile(scratch, 'game10.games', 3),
    await matchFile(scratch),
  ]);
  await settled(page);
  await drop(page, { 'wrong.csv': 'a,b\n' });
  await expect(page.getByRole('alert')).toContainText('wrong.csv');
  await expectSound(page, 'notice');
  await named(page, 'Dismiss').click();
  const linksOf = (label: string) => page.locator(`.top nav${label} a`);
  for (const heading of await linksOf(':not(.within)').allInnerTexts()) {
    await linksOf(':not(.within)').filter({ hasText: heading }).press('Enter');
    await expect(linksOf(':not(.within)').filter({ hasText: heading })).toHaveAttribute('aria-current');
    const within = await linksOf('.within').allInnerTexts();
    for (const name of within.length > 0 ? within : [heading]) {
      if (name === 'Review') continue;
      if (within.length > 0) await linksOf('.within').filter({ hasText: name }).press('Enter');
      if (within.length > 0) await expect(page).toHaveTitle(`${name} · Longbar`);
      await expect(page.locator('main :is(canvas, .card):visible').first()).toBeVisible();
      await expect(page.locator('main [aria-busy="true"]')).toHaveCount(0); // what is busy is faded
      await expectSound(page, name);
    }
  }
});
