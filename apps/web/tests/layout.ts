import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

import type { Page } from '@playwright/test';

import { expect } from './fixtures';

import type axe from 'axe-core';

export const SIZES = [
  { width: 360, height: 640 },
  { width: 1366, height: 650 },
  { width: 1920, height: 1080 },
];

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** What axe finds serious or critical. */
export async function seriousFaults(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  return page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
  });
}

/** What scrolls sideways, and each control or board that is cut off, covered or out of the keys' reach. */
export const layoutFaults = (page: Page): Promise<string[]> =>
  page.evaluate(() => {
    const nameOf = (element: Element) => `${element.tagName}.${element.className} ${element.textContent.slice(0, 60)}`;
    const scrollers = [...document.querySelectorAll('html, main, .card, .about')];
    const faults = scrollers
      .filter((each) => each.scrollWidth > each.clientWidth + 1)
      .map((each) => `too wide: ${nameOf(each)}`);
    for (const element of (document.querySelector(':modal') ?? document).querySelectorAll<HTMLElement>(
      'a, button, select, input, .field canvas',
    )) {
      if (!element.checkVisibility({ opacityProperty: true })) continue;
      element.scrollIntoView({ block: 'nearest' });
      const { left, right, top, bottom } = element.getClientRects()[0] ?? new DOMRect();
      const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      if (left < 0 || top < -1 || right > innerWidth || bottom > innerHeight + 1)
        faults.push(`cut off: ${nameOf(element)}`);
      else if (!element.contains(hit) && !hit?.closest('.field')) faults.push(`covered: ${nameOf(element)}`);
      else if (element.matches('button') && element.scrollWidth > element.clientWidth + 1)
        faults.push(`too narrow: ${nameOf(element)}`);
      else if (!element.matches('canvas') && element.tabIndex < 0) faults.push(`no key reaches: ${nameOf(element)}`);
    }
    for (const each of scrollers) each.scrollTo(0, 0);
    return faults;
  });

/** With SCREENSHOTS=FOLDER, the tests leave a picture of each screen there. */
export async function keepPicture(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name.replaceAll(' ', '_')}.png` });
}

/** A flag, or the name of a research bot without a word of what it is. */
const JARGON = /(?<![\w-])--[a-z]|\b(dt10|dt20|bcts)\b(?! \()/;

export async function expectSound(page: Page, name: string): Promise<void> {
  await expect(page.locator('.stale')).toHaveCount(0);
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const faults = [...(await layoutFaults(page)), ...(size.width < 1900 ? await seriousFaults(page) : [])];
    expect.soft(faults, `${name} at ${size.width}`).toEqual([]);
    await keepPicture(page, `${name}-${size.width}`);
  }
  expect(await page.locator('body').innerText(), name).not.toMatch(JARGON);
}
