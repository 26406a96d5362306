import { defineConfig } from 'vitest/config';
import { PROJECT_ROOT } from '../../../scripts/build/vsix.ts';
import { UI_TIMEOUT_MS } from './editor-window.ts';

export default defineConfig({
  root: PROJECT_ROOT,
  test: {
    include: ['test/editor/*.e2e.ts'],
    // Each file runs an editor and a browser.
    fileParallelism: false,
    testTimeout: 4 * UI_TIMEOUT_MS,
    hookTimeout: 4 * UI_TIMEOUT_MS,
    expect: { poll: { timeout: UI_TIMEOUT_MS, interval: 100 } },
  },
});
