import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type BrowserContext, chromium } from 'playwright-core';
import { packageExtension } from '../../../scripts/build/vsix.ts';
import { type CodeServer, startCodeServer } from '../../../scripts/launch/code-server.ts';
import { userDataFolder, writeSettings } from '../../../scripts/launch/profile.ts';
import { findOnPath } from '../../../scripts/launch/programs.ts';
import { EditorWindow, UI_TIMEOUT_MS } from './editor-window.ts';
import { startOfflineService } from './offline-service.ts';

export interface WorkbenchOptions {
  /** By full name, such as `wechat.model`. WeChat's addresses lead to a loopback dead end unless they are given. */
  settings?: Record<string, unknown>;
  /** By default the one that `WECHAT_BRIDGE_VSIX` names, or else a fresh build. `false` installs nothing. */
  vsix?: string | false;
  /** Reaches the extension hosts. */
  env?: NodeJS.ProcessEnv;
}

/** A real VS Code with a clean profile: code-server, and a headless browser whose pages are its windows. */
export class Workbench {
  readonly #cleanups: (() => Promise<unknown>)[] = [];
  #root!: string;
  #server!: CodeServer;
  #browser!: BrowserContext;

  static async start(options: WorkbenchOptions = {}) {
    const workbench = new Workbench();
    try {
      await workbench.#start(options);
    } catch (error) {
      await workbench.close();
      throw error;
    }
    return workbench;
  }

  /** Holds `logs/`, `Machine/settings.json` and `User/globalStorage/`. */
  get userDataFolder() {
    return userDataFolder(this.#root);
  }

  /** Makes a project folder that lasts until `close`. */
  async createFolder(name: string, files: Record<string, string> = {}) {
    const folder = join(this.#root, 'projects', name);
    await mkdir(folder, { recursive: true });
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content);
    }
    return folder;
  }

  /** Each window has its own extension host. `paths` takes `extensionDevelopmentPath` and `extensionTestsPath`. */
  async openWindow(folder?: string, paths: Record<string, string> = {}) {
    const url = new URL(this.#server.url);
    const payload = Object.entries(paths).map(([name, path]) => [name, `vscode-remote://${url.host}${path}`]);
    url.search = String(new URLSearchParams(folder ? { folder } : { ew: 'true' }));
    if (payload.length > 0) url.searchParams.set('payload', JSON.stringify(payload));
    const window = new EditorWindow(await this.#browser.newPage(), this.#server);
    await window.page.goto(url.href);
    await window.ready();
    return window;
  }

  async close() {
    for (const cleanup of this.#cleanups.splice(0).reverse()) await cleanup();
  }

  async #start({ settings, env, vsix = process.env.WECHAT_BRIDGE_VSIX }: WorkbenchOptions) {
    const executablePath = process.env.CHROME_PATH ?? findOnPath('chromium', 'chromium-browser', 'google-chrome');
    if (!executablePath) throw new Error('No browser was found. Put chromium on the PATH, or set CHROME_PATH.');
    this.#root = await realpath(await mkdtemp(join(tmpdir(), 'workbench-')));
    this.#cleanups.push(() => rm(this.#root, { recursive: true, force: true, maxRetries: 5 }));
    if (vsix === undefined) await packageExtension((vsix = join(this.#root, 'wechat-bridge.vsix')));

    const offline = await startOfflineService();
    this.#cleanups.push(() => offline.close());
    await writeSettings(this.#root, { ...offline.settings, ...settings });
    const args = ['--disable-workspace-trust'];
    this.#server = await startCodeServer({ profile: this.#root, vsix: vsix || undefined, auth: 'none', args, env });
    this.#cleanups.push(() => this.#server.stop());

    const browser = await chromium.launch({
      executablePath,
      args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
    this.#cleanups.push(() => browser.close());
    // One context, because its pages share SecretStorage as the windows of a desktop do.
    this.#browser = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
    this.#browser.setDefaultTimeout(UI_TIMEOUT_MS);
  }
}
