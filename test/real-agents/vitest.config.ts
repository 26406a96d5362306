import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  test: {
    include: ['test/real-agents/*.real.ts'],
    // One agent can take over a gigabyte.
    fileParallelism: false,
    testTimeout: 300_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});
