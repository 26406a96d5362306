import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { PROJECT_ROOT } from '../../../scripts/build/vsix.ts';
import type { CodeServer } from '../../../scripts/launch/code-server.ts';

/** A window takes ten seconds to activate its extensions on two idle cores, and far longer on busy ones. */
export const UI_TIMEOUT_MS = 60_000;
const PALETTE_RETRY_MS = 2000;

/** Actions wait for what they need. Readers return what is there now, for use with `expect.poll`. */
export class EditorWindow {
  readonly page: Page;
  readonly #server: CodeServer;
  readonly #connectionIds = new Set<string>();

  constructor(page: Page, server: CodeServer) {
    this.page = page;
    this.#server = server;
    page.on('websocket', (socket) => {
      const token = new URL(socket.url()).searchParams.get('reconnectionToken');
      if (token) this.#connectionIds.add(token.slice(0, 8));
    });
  }

  async ready() {
    await this.page.locator('.monaco-workbench .statusbar-item').first().waitFor();
  }

  /** By its title in the palette, such as `WeChat: Log In`. */
  async runCommand(title: string) {
    const row = this.#quickPickRows().filter({ has: this.page.getByText(title, { exact: true }) });
    // An open palette does not learn of commands that arrive later, so it is opened anew.
    for (const deadline = Date.now() + UI_TIMEOUT_MS; ;) {
      try {
        await this.page.keyboard.press('F1');
        await this.#quickInput().fill(`>${title}`, { timeout: PALETTE_RETRY_MS });
        // It closes when something else takes the focus, such as a page that has just opened.
        await row.first().click({ timeout: PALETTE_RETRY_MS, noWaitAfter: true });
        return;
      } catch (cause) {
        if (Date.now() > deadline) throw new Error(`The palette has no command "${title}".`, { cause });
        await this.page.keyboard.press('Escape');
      }
    }
  }

  async pick(label: string | RegExp) {
    await this.#quickPickRows().filter({ hasText: label }).first().click();
  }

  /** `prompt` is part of the box's title, prompt or placeholder. It tells this box from the one before. */
  async answerInput(prompt: string | RegExp, text: string) {
    const widget = this.page.locator('.quick-input-widget:visible');
    await widget.filter({ hasText: prompt }).or(widget.getByPlaceholder(prompt)).first().waitFor();
    await this.#quickInput().fill(text);
    await this.#quickInput().press('Enter');
  }

  quickPickItems() {
    return textsOf(this.#quickPickRows());
  }

  notifications() {
    return textsOf(this.page.locator('.notification-list-item-message:visible'));
  }

  /** In a notification or a modal dialog. */
  async clickButton(name: string | RegExp) {
    const holders = this.page.locator('.notification-list-item, .monaco-dialog-box');
    await holders.getByRole('button', { name }).first().click();
  }

  statusBar() {
    return textsOf(this.page.locator('.statusbar-item:visible'));
  }

  /** By its title in the activity bar. */
  async openViewContainer(name: string | RegExp) {
    const tab = this.page.locator('.activitybar').getByRole('tab', { name });
    if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
  }

  /** The rows of the side bar's trees, or of the one view with that title. */
  treeRows(view?: string | RegExp) {
    const header = this.page.locator('.pane-header', { hasText: view });
    return textsOf(this.page.locator('.sidebar .pane', { has: view ? header : undefined }).getByRole('treeitem'));
  }

  treeRow(label: string | RegExp) {
    return this.page.locator('.sidebar').getByRole('treeitem').filter({ hasText: label }).first();
  }

  /** The content of a webview that is on screen. */
  webview(index = 0) {
    return this.page.locator('iframe.webview:visible').nth(index).contentFrame().frameLocator('#active-frame');
  }

  async screenshot(name: string) {
    const path = join(PROJECT_ROOT, 'test-results', `${name}.png`);
    await this.page.screenshot({ path });
    return path;
  }

  /** The newest extension host that the server launched for one of this page's own connections. */
  extensionHostPid() {
    const launches = this.#server.output().matchAll(/\[(\w{8})\]\[ExtensionHostConnection\] <(\d+)> Launched/g);
    const pid = Array.from(launches).findLast(([, connection = '']) => this.#connectionIds.has(connection))?.[2];
    return pid === undefined ? undefined : Number(pid);
  }

  /** As a crash would. VS Code then starts another by itself. */
  killExtensionHost() {
    const pid = this.extensionHostPid();
    if (pid === undefined) throw new Error('This window has no extension host yet.');
    process.kill(pid, 'SIGKILL');
    return pid;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** As a user would, so that extensions are deactivated. */
  async close() {
    this.page.on('dialog', (dialog) => void dialog.accept());
    await Promise.all([this.page.waitForEvent('close'), this.page.close({ runBeforeUnload: true })]);
  }

  #quickInput() {
    return this.page.locator('.quick-input-widget .quick-input-box input');
  }

  #quickPickRows() {
    return this.page.locator('.quick-input-list .monaco-list-row:visible');
  }
}

async function textsOf(locator: Locator) {
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim()).filter(Boolean);
}
