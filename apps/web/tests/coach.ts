import { existsSync, writeFileSync } from 'node:fs';

import type { Locator, Page } from '@playwright/test';

import type { Review } from '../src/shared/engine/coach_protocol';
import { expect, saved } from './fixtures';
import { longbar } from './program';
import type { Scratch } from './video';

/** A short game by a bot that burns lines, so that it has mistakes. It is played once for all the tests. */
export function gameFile(scratch: Scratch, name: string, seed = 1): string {
  const path = scratch(name);
  const game = ['--player', 'dellacherie', '--taps', '15', '--reaction', '12', '--max-lines', '8', '--seed', `${seed}`];
  if (!existsSync(path)) longbar('play', ...game, '--record', path, '--json');
  return path;
}

/** Two short games by simulated people, side by side. */
export async function matchFile(scratch: Scratch): Promise<string> {
  const path = scratch('match.games');
  if (existsSync(path)) return path;
  const engine = (await import('./engine')).engineWith();
  const sides = [1, 2].map((field) => {
    const settings = { level: '18', judgement: '0.3', 'max-lines': '5', seed: String(field) };
    writeFileSync(scratch(`side${field}.games`), engine.ask('simulate', { settings, field }).bytes);
    return scratch(`side${field}.games`);
  });
  longbar('convert', ...sides, '--out', path);
  return path;
}

export const reviewOf = (...words: string[]): Review =>
  JSON.parse(longbar('review', ...words, '--json', '--threads', '1')) as Review;

export const named = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

export const linked = (page: Page, name: string | RegExp): Locator => page.getByRole('link', { name, exact: true });

const HEADINGS: Record<string, string> = {
  Review: 'Analyse',
  Live: 'Analyse',
  Editor: 'Analyse',
  Puzzles: 'Practise',
  Drills: 'Practise',
  Watch: 'Bots',
  Train: 'Bots',
};

/** Goes to a screen by the header's links. */
export async function tab(page: Page, name: string): Promise<void> {
  const heading = HEADINGS[name] ?? name;
  await page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: heading }).click();
  const within = page.getByRole('navigation', { name: heading }).getByRole('link', { name });
  if (heading !== name && (await within.count()) > 0) await within.click();
}

/** Gives files to the Review screen. */
export async function choose(page: Page, files: Parameters<Locator['setInputFiles']>[0]): Promise<void> {
  await page.evaluate(() => (location.hash = 'review?new'));
  await page.getByLabel('Choose a file').setInputFiles(files);
}

/** Drops files on whatever is on show. */
export async function drop(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const contents = Object.entries(files).map(
    ([name, content]) => [name, Buffer.from(content).toString('base64')] as const,
  );
  await page.locator('main').evaluate((main, all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of all)
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    main.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, contents);
}

/** Waits until a review is on show and nothing is being judged. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator('.title h1')).toBeVisible();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
}

/** Sets one of the options for new files. */
export async function ask(page: Page, label: string, value: string): Promise<void> {
  await page.locator('.review-start details').evaluate((details: HTMLDetailsElement) => (details.open = true));
  await page.getByLabel(label).selectOption(value);
}

export async function savedReview(page: Page): Promise<Review> {
  await named(page, 'Options').click();
  return JSON.parse(String(await saved(named(page, 'Save as JSON')))) as Review;
}

/** Whether the browser would ask before it closes or reloads the page. */
export const isGuarded = (page: Page): Promise<boolean> =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

/** Holds back the engines' answers to one call, so that a test can act in the middle of it. Returns the switch. */
export async function holdable(page: Page): Promise<(call: string) => Promise<void>> {
  await page.addInitScript(() => {
    let [held, waiting]: [string, (() => void)[]] = ['', []];
    window.Worker = class extends Worker {
      override postMessage(message: { request?: { call: string } }): void {
        const send = () => {
          super.postMessage(message);
        };
        if (message.request?.call === held) waiting.push(send);
        else send();
      }
    };
    const hold = (call: string) => {
      held = call;
      for (const send of waiting) send();
      waiting = [];
    };
    Object.assign(window, { hold });
  });
  return (call) =>
    page.evaluate((name) => {
      (window as unknown as { hold(call: string): void }).hold(name);
    }, call);
}
