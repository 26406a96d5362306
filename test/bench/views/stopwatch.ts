import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { BrowserContext, Page } from 'playwright-core';
import { UI_TIMEOUT_MS } from '../../editor/support/editor-window.ts';
import { until } from '../processes.ts';

const SCRIPT = new URL('../programs/stopwatch.js', import.meta.url);
/** Longer than the views gather changes before they redraw. */
const REST_MS = 150;

/** An element of the workbench or of a webview, by a CSS selector and a part of its text. */
export interface Sight {
  selector: string;
  text?: string;
}

/** For the windows that open from now on. */
export function installStopwatch(browser: BrowserContext) {
  return browser.addInitScript({ path: fileURLToPath(SCRIPT) });
}

/** Waits out the drawing that earlier steps set off. */
export async function rest(page: Page) {
  await setTimeout(REST_MS);
  const loading = page.locator('.sidebar .monaco-progress-container.active');
  await until('the trees have loaded', async () => (await loading.count()) === 0);
  await page.evaluate('new Promise((resolve) => requestAnimationFrame(resolve))');
}

/** From the key or click that `act` makes to the first painted frame with all the sights, by the page's own clock. */
export async function timeUntilShown(page: Page, act: () => Promise<unknown>, ...sights: Sight[]) {
  await rest(page);
  const described = JSON.stringify(sights);
  await until(`${described} is off the screen`, () => page.evaluate(`stopwatch.arm(${described})`));
  await act();
  return page.evaluate<number>(`stopwatch.read(${UI_TIMEOUT_MS})`);
}
