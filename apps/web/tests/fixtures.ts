import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { expect, type Locator, type Page, test as base } from '@playwright/test';

import type { Site } from '../src/shared/site_files';
import { browserOptions, type Server, startServer } from './program';

export { expect };

interface Shared {
  /** A path in a folder that lasts as long as the run. */
  scratch: (name: string) => string;
  server: Server;
}

/** Every test also fails on a console error, and on a request to anywhere but loopback. */
export const test = base.extend<object, Shared>({
  scratch: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'longbar-test-'));
      await use((name) => join(folder, name));
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
  server: [
    async ({ scratch }, use) => {
      mkdirSync(scratch('uploads'));
      const server = await startServer({ TMPDIR: scratch('uploads') });
      await use(server);
      expect(await server.stop()).toBe(0);
    },
    { scope: 'worker' },
  ],
  launchOptions: [
    async ({ scratch }, use) => {
      await use(browserOptions(scratch('camera.y4m')));
    },
    { scope: 'worker' },
  ],
  baseURL: async ({ server }, use) => {
    await use(server.address);
  },
  page: async ({ page }, use, { file }) => {
    const faults: string[] = [];
    // When a camera stops, Chromium may drop a frame that it has not yet handed to the page, and blame the page.
    const isChromiums = (text: string) => file.endsWith('live.spec.ts') && text.startsWith('A VideoFrame was garbage');
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => message.type() === 'error' && !isChromiums(message.text()) && faults.push(message.text()),
    );
    page.on(
      'request',
      (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Skips a test of a part that this build leaves out. */
export async function needs(page: Page, part: keyof Site['unavailable']): Promise<void> {
  const reason = ((await (await page.request.get('site.json')).json()) as Site).unavailable[part];
  test.skip(reason !== '', reason);
}

export function figure(within: Page | Locator, name: string): Locator {
  return within.locator(`[data-figure="${name}"] dd`).filter({ visible: true });
}

export async function numberIn(element: Locator): Promise<number> {
  return Number((await element.innerText()).replace(/[,%]/g, ''));
}

export function upload(name: string, content: string | Buffer): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
}

/** The file that a click on `button` saves. */
export async function saved(button: Locator): Promise<Buffer> {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return readFileSync(await download.path());
}

/** The cells of a seat's field that are drawn in one of the blocks' colours, as "row:column". */
export function litCells(seat: Locator): Promise<string[]> {
  return seat.locator('.field canvas').evaluate((canvas: HTMLCanvasElement) => {
    const size = canvas.width / 10;
    const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    const cells = Array.from({ length: 200 }, (_, cell) => [Math.floor(cell / 10), cell % 10] as const);
    const isLit = ([row, column]: readonly [number, number]) => {
      const start = 4 * (Math.floor((row + 0.5) * size) * canvas.width + Math.floor((column + 0.5) * size));
      return Math.max(...pixels.slice(start, start + 3)) > 128;
    };
    return cells.filter(isLit).map((cell) => cell.join(':'));
  });
}
