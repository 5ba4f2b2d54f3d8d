// Prints the page's figures for docs/figures.md. They depend on the machine, so no test holds them.
import { expect, test } from '../tests/fixtures';

const SECONDS = 10;
const LOADS = 5;

for (const player of ['champion', 'cnn']) {
  test(player, async ({ browser, baseURL }) => {
    for (let load = 1; load <= LOADS; load++) {
      const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 800 } });
      let bytes = 0;
      page.on('response', (response) => (bytes += Number(response.headers()['content-length'])));
      await page.addInitScript(() => {
        // Each frame of the game is one answer of the engine.
        const answers: number[] = [];
        Object.assign(window, { answers });
        window.Worker = class extends Worker {
          constructor(address: string | URL) {
            super(address);
            this.addEventListener('message', () => answers.push(performance.now()));
          }
        };
      });
      await page.goto(`?player=${player}&seed=${load}`);
      await expect(page.locator('#bot')).toBeVisible();
      await page.waitForTimeout(1000 * SECONDS);
      const [, , first = 0, ...rest] = await page.evaluate(() => (window as unknown as { answers: number[] }).answers);
      const rate = (1000 * rest.length) / ((rest.at(-1) ?? 0) - first);
      console.log(`${player}: playing at ${first.toFixed(0)} ms, ${rate.toFixed(1)} frames a second, ${bytes} bytes`);
      await page.close();
    }
  });
}
