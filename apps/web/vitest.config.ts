import { defineConfig } from 'vitest/config';

// The tests that need no browser. One process runs them all, so that the engine is compiled once.
export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    isolate: false,
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
