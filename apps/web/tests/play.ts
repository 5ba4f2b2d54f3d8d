import { readFileSync } from 'node:fs';

import type { Locator, Page } from '@playwright/test';

import { expect, litCells } from './fixtures';

export const model = (name: string): Buffer => readFileSync(new URL(`../../../models/${name}`, import.meta.url));

export const columnsIn = async (seat: Locator): Promise<number[]> =>
  (await litCells(seat)).map((cell) => Number(cell.split(':')[1]));

/** A slow game that waits for Start. The query goes over its settings. */
export async function openAsPerson(page: Page, query = ''): Promise<Locator> {
  await page.goto(`?mode=play&player=dt20&level=0&seed=3&${query}`);
  await expect(page.getByText('Tap or press Enter')).toBeVisible();
  await expect.poll(() => litCells(page.locator('#person'))).not.toHaveLength(0);
  return page.locator('#person');
}

/** Steers a picker's piece to these cells, by the keys. */
export async function steerTo(page: Page, cells: string): Promise<void> {
  const pad = page.locator('.picker-pad');
  await expect(pad).toHaveAttribute('data-cells');
  const keys = await pad.evaluate(async (element, wanted) => {
    const press = async (key: string) => {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      await Promise.resolve();
      return element.getAttribute('data-cells') === wanted;
    };
    const sweep = [
      ...Array<string>(9).fill('ArrowLeft'),
      ...Array<string[]>(10).fill(['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight']).flat(),
    ];
    for (const key of Array<string[]>(4)
      .fill([...sweep, 'x'])
      .flat())
      if (await press(key)) return true;
    return false;
  }, cells);
  expect(keys, `the piece gets to ${cells}`).toBe(true);
}

/** Takes the display's clock over, so that `roll` can stand for any display. Call it before the page opens. */
export async function ownDisplay(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const [waiting, real] = [new Map<number, FrameRequestCallback>(), requestAnimationFrame.bind(window)];
    const display = { time: 0, last: 0 };
    window.requestAnimationFrame = (callback) => {
      if (callback.length === 0) return real(callback);
      waiting.set(--display.last, callback);
      return display.last;
    };
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    const showFrame = (milliseconds: number) => {
      const due = [...waiting.values()];
      waiting.clear();
      for (const callback of due) callback(display.time + milliseconds);
      return (display.time += milliseconds);
    };
    Object.assign(window, { showFrame });
  });
}

export interface Roll {
  key: string;
  taps: number;
  hz: number;
  /** How long the key stays down, as a share of the time between taps. */
  duty: number;
  displayHz: number;
}

/** Taps a key on that display, and lets a third of a second pass. */
export function roll(page: Page, wanted: Roll): Promise<void> {
  return page.evaluate(({ key, taps, hz, duty, displayHz }) => {
    const showFrame = () =>
      (window as unknown as { showFrame(milliseconds: number): number }).showFrame(1000 / displayHz);
    let now = showFrame();
    const start = now + 5;
    for (let edge = 0; edge < 2 * taps; edge++) {
      const timeStamp = start + ((Math.floor(edge / 2) + (edge % 2) * duty) * 1000) / hz;
      while (now + 1000 / displayHz < timeStamp) now = showFrame();
      const event = new KeyboardEvent(edge % 2 ? 'keyup' : 'keydown', { key, code: key, bubbles: true });
      document.body.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: timeStamp }));
    }
    for (let frame = 0; frame < displayHz / 3; frame++) showFrame();
  }, wanted);
}

export const allTaps = async (page: Page): Promise<number> =>
  Number(/\d+$/.exec((await page.locator('[data-figure=Taps]').getAttribute('title')) ?? '')?.[0]);
