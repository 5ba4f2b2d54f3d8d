import { choose, gameFile, linked, named, reviewOf, settled, tab } from './coach';
import { expect, figure, numberIn, test } from './fixtures';
import { expectSound } from './layout';
import { steerTo } from './play';

test("mistakes become drills, one that was missed comes back, and at speed it has the game's pieces", async ({
  page,
  scratch,
}) => {
  const file = gameFile(scratch, 'game10.games', 3);
  const { games, summary } = reviewOf(file);
  const moves = games[0]?.moves ?? [];
  const indexOf = (origin: string) => Number(/\d+/.exec(origin)?.[0]) - 1;
  await page.goto('#drills');
  await expect(page.getByText('No drills yet')).toBeVisible();
  await choose(page, file);
  await settled(page);
  const [question, verdict] = [page.locator('#drill-origin'), page.locator('#drill-verdict')];
  for (const { id } of summary.habits) {
    await page.goto(`#drills?only=${id}`);
    await expect(page.locator('[name=only]')).toHaveValue(id);
    await expect(question, `the habit ${id} has a drill`).toBeVisible();
  }
  await page.goto('#drills');
  await page.reload();
  await expect(question).toContainText('game10.games');
  const [missed, count] = [await question.innerText(), await numberIn(figure(page, 'To do'))];
  const worst = moves[indexOf(missed)];
  await steerTo(page, worst?.cells ?? '');
  await page.keyboard.press('Enter');
  await expect(verdict).toContainText('Not this time');
  await expect(page.locator('.why')).not.toBeEmpty();
  await expectSound(page, 'Drill missed');
  await page.keyboard.press('Enter');
  await expect(question).not.toHaveText(missed);
  await steerTo(page, moves[indexOf(await question.innerText())]?.best ?? '');
  await named(page, 'Place it').click();
  await expect(verdict).toContainText(/Yes: the best move.*in 1 day/);
  await expect(figure(page, 'To do')).toHaveText(String(count - 2));

  // Playwright's own clock would take the game's frames over too.
  await page.addInitScript(() => {
    const now = Date.now.bind(Date);
    Date.now = () => now() + 120_000;
  });
  await page.reload();
  await expect(question).toHaveText(missed);
  await expect(figure(page, 'To do')).toHaveText(String(count - 1));
  await page.setViewportSize({ width: 360, height: 640 });
  await named(page, 'Play it at speed').click();
  await expect(figure(page.locator('#person'), 'Lines')).toHaveText(String(worst?.lines));
  const coming = moves.slice(indexOf(missed) + 2).map(({ piece }) => piece);
  expect(new URL(page.url()).searchParams.get('pieces') ?? '').toBe(coming.join(''));
  await page.goBack();
  await expect(question).toHaveText(missed);
  await page.goForward();
  await named(page, 'Start').click();
  await expect(named(page, 'Next drill')).toBeInViewport({ ratio: 1 });
  await named(page, /Pause|Again/).click({ trial: true });
  await linked(page, 'Why?').click();
  await expect(page.locator('.comeback')).toContainText('This drill comes back');
  await tab(page, 'Drills');
  await expect(figure(page, 'To do')).toHaveText(String(count - 2));
});
