import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: [
    { name: 'tests', testDir: 'tests' },
    { name: 'tools', testDir: 'tools', testMatch: '*.ts', timeout: 900_000 },
  ],
  outputDir: join(tmpdir(), `longbar-page-tests-${process.env.USER ?? ''}`),
  workers: 1,
  reporter: 'list',
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { viewport: { width: 1280, height: 800 } },
});
