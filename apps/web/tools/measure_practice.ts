// Prints the practice room's figures for docs/figures.md.
import { named } from '../tests/coach';
import { expect, figure, test } from '../tests/fixtures';
import { allTaps, openAsPerson, ownDisplay, roll } from '../tests/play';

const PUZZLES = 12;
const THINKING_MILLISECONDS = 3000;
const ROLLS = 20;
const TAPS = 8;

for (const taps of ['das', '20']) {
  test(`the next puzzle, for ${taps}`, async ({ page }) => {
    const start = performance.now();
    await page.goto('#puzzles');
    await expect(named(page, 'Show me')).toBeVisible();
    const first = performance.now() - start;
    await page.getByLabel('Your hands').selectOption(taps);
    const times: number[] = [];
    while (times.length < PUZZLES) {
      await expect(page.locator('#puzzles')).toHaveAttribute('aria-busy', 'false');
      await page.waitForTimeout(THINKING_MILLISECONDS);
      await named(page, 'Show me').click();
      const took = await named(page, 'Next puzzle').evaluate(async (button: HTMLElement) => {
        const pressed = performance.now();
        button.click();
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector('.picker-pad'));
        return performance.now() - pressed;
      });
      times.push(Math.round(took));
    }
    times.sort((one, other) => one - other);
    console.log(`${taps}: the first puzzle ${first.toFixed(0)} ms after opening; the next in ${times.join(', ')} ms`);
  });
}

for (const displayHz of [60, 144]) {
  test(`30 Hz on a display of ${displayHz} Hz`, async ({ page }) => {
    await ownDisplay(page);
    await openAsPerson(page);
    await page.keyboard.press('Enter');
    await expect(named(page, 'Pause')).toBeVisible();
    const rates: number[] = [];
    for (let each = 0; each < ROLLS; each++) {
      await roll(page, {
        key: each % 2 ? 'ArrowLeft' : 'ArrowRight',
        taps: TAPS,
        hz: 30,
        duty: (each + 0.5) / ROLLS,
        displayHz,
      });
      rates.push(parseFloat(await figure(page, 'Tap speed').innerText()));
    }
    const meter = `${Math.min(...rates)} to ${Math.max(...rates)} Hz`;
    console.log(`${displayHz} Hz: ${await allTaps(page)} of ${ROLLS * TAPS} taps; the meter shows ${meter}`);
  });
}
