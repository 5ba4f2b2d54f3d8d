import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: [
    { name: 'tests', testDir: 'tests', testMatch: '*.spec.ts' },
    { name: 'tools', testDir: 'tools', testMatch: '*.ts', timeout: 900_000 },
  ],
  outputDir: 'node_modules/.results',
  workers: 1,
  retries: 1, // a test that passes only then is listed as flaky
  reporter: 'list',
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { actionTimeout: 30_000, viewport: { width: 1280, height: 800 } },
});
