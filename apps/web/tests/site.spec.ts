import { readFile } from 'node:fs/promises';
import { createServer, type OutgoingHttpHeaders, request } from 'node:http';
import type { AddressInfo } from 'node:net';

import { tab } from './coach';
import { expect, figure, numberIn, test, upload } from './fixtures';
import { longbar } from './program';

/** The status of a request whose path and headers go out exactly as given. No body is sent. */
function statusOf(address: string, method: string, path: string, headers: OutgoingHttpHeaders = {}): Promise<number> {
  return new Promise((resolve, reject) => {
    const sent = request(address, { method, path, headers, agent: false }, (response) => {
      resolve(response.statusCode ?? 0);
      sent.destroy();
    });
    sent.on('error', reject).flushHeaders();
  });
}

test('the static site works from a sub-path of a plain host, and says what needs the server', async ({
  page,
  scratch,
}) => {
  longbar('serve', '--out', scratch('host/games/longbar'));
  const types: Record<string, string> = { html: 'text/html', js: 'text/javascript', css: 'text/css' };
  const host = createServer(({ url = '' }, response) => {
    const path = new URL(url, 'http://host').pathname.replace(/\/$/, '/index.html');
    response.setHeader('Content-Type', types[path.split('.').pop() ?? ''] ?? 'application/octet-stream');
    readFile(scratch(`host${path}`)).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => host.listen(0, '127.0.0.1', resolve));
  try {
    await page.goto(`http://127.0.0.1:${(host.address() as AddressInfo).port}/games/longbar/?player=dt20&speed=0`);
    await expect.poll(() => numberIn(figure(page, 'Lines'))).toBeGreaterThan(0);
    await tab(page, 'Train');
    await expect(page.locator('#teach').getByRole('button', { name: 'Start' })).toBeDisabled();
    await expect(page.locator('#teach .reason')).toContainText('needs the local server');
    await tab(page, 'Review');
    await page.getByLabel('Choose a file').setInputFiles(upload('game.avi', 'video'));
    await expect(page.getByRole('alert')).toContainText(/^game.avi: .*Convert it/);
  } finally {
    host.close();
  }
});

test('the server answers only its own page, with its own files, within its limits', async ({ server: { address } }) => {
  const empty = { 'Content-Length': 0 };
  const cases: [status: number, method: string, path: string, headers?: OutgoingHttpHeaders][] = [
    [200, 'GET', '/players/dt20.json', { Host: 'localhost:8000', Range: 'bytes=99999-' }],
    [403, 'GET', '/', { Host: 'localhost.example' }],
    [403, 'POST', '/api/train', { ...empty, Origin: 'http://other.example' }],
    [403, 'POST', '/api/train', { ...empty, Origin: 'null' }],
    [404, 'GET', '/../CMakeLists.txt'],
    [404, 'GET', '/players/'],
    [404, 'GET', '/api/jobs/999999'],
    [405, 'PUT', '/index.html', empty],
    [411, 'POST', '/api/scrape', { 'Transfer-Encoding': 'chunked' }],
    [413, 'POST', '/api/scrape', { 'Content-Length': 2 ** 33 }],
    [413, 'POST', '/api/jobs/1/stop', { 'Content-Length': 1 }],
    [415, 'POST', '/api/scrape', { ...empty, 'Content-Encoding': 'gzip' }],
    [431, 'GET', '/', { 'X-Long': 'a'.repeat(40_000) }],
    [431, 'GET', '/', { 'X-Many': Array<string>(4000).fill('a') }],
    [400, 'POST', '/api/train?source=self&steps=1&teacher=../../models/dt20.json', empty],
    [400, 'POST', '/api/train?source=self&steps=-1&teacher=dt20', empty],
  ];
  for (const [status, ...asked] of cases) expect(await statusOf(address, ...asked), JSON.stringify(asked)).toBe(status);
  expect(() => longbar('serve', '--port', new URL(address).port)).toThrow(/is in use/);
});
