import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { IlinkSimulator } from '../simulators/ilink/simulator.ts';
import { ModelSimulator } from '../simulators/model/simulator.ts';
import { UI_TIMEOUT_MS, type EditorWindow } from './support/editor-window.ts';
import { Workbench } from './support/workbench.ts';

export type Desk = Awaited<ReturnType<typeof startDesk>>;

export const API_KEY = 'sk-test-0123456789abcdef0123';

/** VS Code with the extension installed, between a simulated WeChat and a simulated model. */
export async function startDesk({ withModel = false, settings = {} } = {}) {
  const [wechat, model] = await Promise.all([
    IlinkSimulator.start(),
    ModelSimulator.start({ apiKey: withModel ? undefined : API_KEY }),
  ]);
  const provider = { id: 'sim', baseUrl: model.baseUrl, models: [{ id: 'chat' }, { id: 'thinking' }] };
  const workbench = await Workbench.start({
    settings: {
      'wechat.ilink.baseUrl': wechat.baseUrl,
      'wechat.ilink.cdnBaseUrl': wechat.cdnBaseUrl,
      'wechat.language': 'en',
      'wechat.memory.extract': false,
      'wechat.keepAwake.duringTurns': false,
      ...(withModel && { 'wechat.providers': [provider], 'wechat.model': 'sim/chat' }),
      ...settings,
    },
  });
  const phone = wechat.phone();
  return {
    wechat,
    model,
    workbench,
    phone,
    sees: (expected: Parameters<typeof phone.sees>[0]) => phone.sees(expected, { timeoutMs: UI_TIMEOUT_MS }),
    timesSeen: (text: string) => phone.texts.filter((bubble) => bubble.includes(text)).length,
    modelIsAsked: (text: string) =>
      model.nextRequest(({ lastUserText }) => lastUserText.includes(text), { timeoutMs: UI_TIMEOUT_MS }),
    savedSettings: () => readFile(join(workbench.userDataFolder, 'Machine', 'settings.json'), 'utf8'),
    async logIn(window: EditorWindow) {
      await window.runCommand('WeChat: Log In');
      await window.webview().getByRole('img').waitFor();
      await phone.scan();
      await window.webview().getByRole('button', { name: 'Close' }).click();
    },
    async close() {
      await workbench.close();
      await Promise.all([wechat.close(), model.close()]);
    },
  };
}

/** Waits until one of the texts that `read` returns contains the expected one. */
export function shows(read: () => Promise<string[]>, expected: string) {
  return expect.poll(read).toContainEqual(expect.stringContaining(expected));
}

export async function chooseFromMenu(window: EditorWindow, row: string | RegExp, item: string | RegExp) {
  await window.treeRow(row).click({ button: 'right' });
  // A menu ignores clicks for a moment after it opens, but not keys.
  await window.page.getByRole('menuitem', { name: item }).hover();
  await window.page.keyboard.press('Enter');
}

export async function editorTexts(window: EditorWindow) {
  const texts = await window.page.locator('.part.editor .view-lines:visible').allInnerTexts();
  return texts.map((text) => text.replace(/\s+/g, ' '));
}

export async function openFile(window: EditorWindow, name: string) {
  await window.runCommand('Go to File...');
  await window.page.getByPlaceholder('Search files by name').fill(name);
  await window.pick(name);
}
