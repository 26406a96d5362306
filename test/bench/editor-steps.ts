import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EditorWindow } from '../editor/support/editor-window.ts';
import type { Workbench } from '../editor/support/workbench.ts';
import { until } from './processes.ts';
import type { Stage } from './stage.ts';

/** A remote extension host looks for open ports every few seconds, which a desktop's does not. */
export const NO_PORT_SCAN = { 'remote.autoForwardPortsSource': 'output' };

const ACTIVATION = /^(\S+) (\S+) .*_doActivateExtension wechat-bridge\.wechat-bridge,/m;

/** By the extension host's own log, which is written before any of our code is read. As a `performance.now()`. */
function activations({ userDataFolder }: Workbench) {
  return globSync(join(userDataFolder, 'logs/*/exthost*/remoteexthost.log')).flatMap((path) => {
    const [, day, time] = ACTIVATION.exec(readFileSync(path, 'utf8')) ?? [];
    return day ? [Date.parse(`${day}T${time}`) - performance.timeOrigin] : [];
  });
}

/** The bridge's settings by the names that they have in VS Code. */
export function withPrefix(settings: Record<string, unknown>) {
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [`wechat.${key}`, value]));
}

export async function logIn(stage: Stage, window: EditorWindow) {
  await window.runCommand('WeChat: Log In');
  await window.webview().getByRole('img').waitFor();
  const scannedAt = performance.now();
  await stage.phone.scan();
  await stage.pollAfter(scannedAt);
  await window.runCommand('View: Close All Editors');
}

/** From the activation in the window that `open` opens, once the one before it has left. */
export async function firstPollMs(stage: Stage, workbench: Workbench, open: () => Promise<unknown>) {
  await until('the window has left', () => stage.wechat.openPolls === 0);
  const openedAt = performance.now();
  await open();
  const polledAt = await stage.pollAfter(openedAt);
  await until('the activation is logged', () => activations(workbench).some((at) => at > openedAt));
  return polledAt - Math.max(...activations(workbench));
}

/** Leaves the palette so that Enter runs the command. */
export async function typeCommand({ page }: EditorWindow, title: string) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .focused', { hasText: title }).waitFor();
}
