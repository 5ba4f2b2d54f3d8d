import { existsSync } from 'node:fs';

import type { Locator, Page } from '@playwright/test';

import type { Review } from '../src/shared/engine/coach_protocol';
import { expect } from './fixtures';
import { longbar } from './program';
import type { Scratch } from './video';

/** A short game by a bot that burns lines, so that it has mistakes. It is played once for all the tests. */
export function gameFile(scratch: Scratch, name: string, seed = 1): string {
  const path = scratch(name);
  const game = ['--player', 'dellacherie', '--taps', '15', '--reaction', '12', '--max-lines', '8', '--seed', `${seed}`];
  if (!existsSync(path)) longbar('play', ...game, '--record', path, '--json');
  return path;
}

export const reviewOf = (...words: string[]): Review =>
  JSON.parse(longbar('review', ...words, '--json', '--threads', '1')) as Review;

export const named = (page: Page, name: string | RegExp): Locator => page.getByRole('button', { name, exact: true });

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

export const choose = (page: Page, files: Parameters<Locator['setInputFiles']>[0]): Promise<void> =>
  page.locator('#review-file').setInputFiles(files);

/** Waits until a review is on show and nothing is being judged. */
export const settled = (page: Page): Promise<void> => expect(named(page, 'Save as JSON')).toBeEnabled();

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
