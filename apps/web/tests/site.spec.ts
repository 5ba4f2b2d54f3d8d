import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

import { tab } from './coach';
import { expect, figure, numberIn, test, upload } from './fixtures';
import { longbar } from './program';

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
    await expect(page.locator('#teach .reason')).toContainText('needs the Longbar program');
    await tab(page, 'Review');
    await page.getByLabel('Choose a file').setInputFiles(upload('game.avi', 'video'));
    await expect(page.getByRole('alert')).toContainText(/^game.avi: .*Convert it/);
  } finally {
    host.close();
  }
});
