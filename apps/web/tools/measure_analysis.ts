// Prints the analysis board's figures for docs/figures.md. They depend on the machine, so no test holds them.
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import type { Page } from '@playwright/test';

import { expect, test } from '../tests/fixtures';
import { singleFile } from '../tests/video';
import { cpuOf } from './processes';

const LOADS = 3;
const STEPS = 50;
const MOVES = 10;

/** Milliseconds from a click to the frame that shows a change in `watched`. */
function timeOf(page: Page, clicked: string, watched: string): Promise<number> {
  return page.evaluate(
    async ([target, changing]) => {
      const text = () => document.querySelector(changing)?.textContent;
      const [before, start] = [text(), performance.now()];
      document.querySelector<HTMLElement>(target)?.click();
      do await new Promise(requestAnimationFrame);
      while (text() === before);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    },
    [clicked, watched] as const,
  );
}

/** `cpu` is for all of them, and says more than the times on a busy machine. */
function report(what: string, times: number[], cpu: number): void {
  times.sort((one, other) => one - other);
  const at = (share: number) => (times[Math.floor(share * (times.length - 1))] ?? NaN).toFixed(0);
  console.log(`${what}: median ${at(0.5)} ms, 90% within ${at(0.9)} ms, slowest ${at(1)} ms, of ${times.length}`);
  console.log(`  ${((1000 * cpu) / times.length).toFixed(0)} CPU ms each, in all the browser's processes`);
}

test('the analysis board, from the single file', async ({ browser, page, scratch }) => {
  const address = pathToFileURL(singleFile(scratch)).href;
  console.log(`the single file: ${statSync(singleFile(scratch)).size} bytes`);
  const [loads, steps, moves]: [number[], number[], number[]] = [[], [], []];
  let cpu = 0;
  while (loads.length < LOADS) {
    const fresh = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    cpu -= await cpuOf(browser);
    await fresh.goto(address, { waitUntil: 'commit' });
    await fresh.waitForFunction(() => document.querySelector('.ways-in'));
    await timeOf(fresh, '[href="#review?example=game"]', '.move-card .grade');
    loads.push(await fresh.evaluate(() => performance.now()));
    cpu += await cpuOf(browser);
    await fresh.close();
  }
  report('from opening the file to a graded move', loads, cpu);

  await page.goto(`${address}#review?example=game`);
  await page.getByRole('button', { name: 'First move' }).click();
  await expect(page.locator('.card.best:not(.stale)')).toBeVisible();
  cpu = await cpuOf(browser);
  while (steps.length < STEPS) {
    steps.push(await timeOf(page, '[aria-label="Next move"]', '.move-card h2'));
    await expect(page.locator('.stale')).toHaveCount(0);
  }
  report('a step to another move (the CPU also rates its best moves)', steps, (await cpuOf(browser)) - cpu);
  await page.getByRole('button', { name: 'Try a move' }).click();
  await expect(page.locator('.picker-pad[data-cells]')).toBeVisible();
  cpu = await cpuOf(browser);
  const wholes: number[] = [];
  while (moves.length < MOVES) {
    const start = performance.now();
    moves.push(await timeOf(page, '.best li:nth-child(2) button', '.tried'));
    await expect(page.locator('.tried li')).toHaveCount(moves.length);
    await expect(page.locator('.stale')).toHaveCount(0);
    wholes.push(performance.now() - start);
  }
  console.log(`a move played and graded, with its reason: ${moves.map((time) => time.toFixed(0)).join(', ')} ms`);
  report("until the next piece's best moves have come", wholes, (await cpuOf(browser)) - cpu);
});
