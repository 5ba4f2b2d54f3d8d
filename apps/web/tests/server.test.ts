import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type OutgoingHttpHeaders, request } from 'node:http';

import { afterAll, expect, test } from 'vitest';

import type { Site } from '../src/shared/site_files';
import { scratch } from './engine';
import { longbar, PROGRAM, startServer } from './program';

const server = await startServer();
const { address } = server;
const site = (await (await fetch(`${address}site.json`)).json()) as Site;

afterAll(() => server.stop());

const post = (path: string, body: string | Buffer<ArrayBuffer>) => fetch(address + path, { method: 'POST', body });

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

test('the server answers only its own page, with its own files, within its limits', async () => {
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

test('where the usual port is busy, it says where the library is', async () => {
  // If this cannot have the port, something else has it, which does as well.
  const holder = createServer().listen(Number(new URL(site.usualAddress).port), '127.0.0.1');
  await once(holder, 'listening').catch(() => undefined);
  const second = spawn(PROGRAM, ['serve'], { stdio: ['ignore', 'ignore', 'pipe'] });
  const said = once(second.stderr, 'data', { signal: AbortSignal.timeout(60_000) });
  const [warning] = (await said.finally(() => [second.kill('SIGINT'), holder.close()])) as [Buffer];
  expect(String(warning)).toMatch(/port 8418 is busy.*your games are at http:\/\/127\.0\.0\.1:8418\//);
});

test.skipIf(site.unavailable.training)('the route that trains on one file of records still does', async () => {
  longbar('arena', '--player', 'dt20', '--games', '1', '--max-lines', '20', '--record', scratch('mine.games'));
  const started = await post('api/train?source=records&steps=3&name=mine.games', readFileSync(scratch('mine.games')));
  const job = `${address}api/jobs/${await started.text()}`;
  await expect
    .poll(async () => (await fetch(job)).json() as Promise<unknown>, { timeout: 60_000 })
    .toMatchObject({ state: 'done', status: 'Step 3 of 3' });
  expect(await (await fetch(`${job}/result`)).text()).toContain('"kind":"cnn"');
});

test('a bundle of files that is cut off or malformed is refused', async () => {
  for (const [body, cause] of [
    ['9 a.csv\nabc', 'a.csv: the upload was cut off'],
    ['a.csv\n', 'expected each file after a line'],
    ['0 a.csv\n'.repeat(201), 'more than 200 files'],
    ['', 'no file'],
  ] as const) {
    const answer = await post('api/imitate', body);
    expect([answer.status, await answer.text()]).toEqual([400, expect.stringContaining(cause)]);
  }
});
