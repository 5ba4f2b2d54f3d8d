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
