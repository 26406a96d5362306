import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import { describeError } from '../../base/errors.ts';
import type { FeatureContext } from '../feature.ts';
import type { HostMessage, PageContract, PageMessage } from './protocol.ts';

export interface PageOptions<Contract extends PageContract> {
  /** The page's folder in `webview/`, whose `main.ts` calls `connect` and imports its style sheet. */
  name: string;
  title: string;
  state(): Contract['state'] | Promise<Contract['state']>;
  requests: Contract['requests'];
  onClose?(): void;
}

/** A webview panel of which there is at most one. */
export class Page<Contract extends PageContract> {
  readonly #context: FeatureContext;
  readonly #options: PageOptions<Contract>;
  #panel: vscode.WebviewPanel | undefined;
  #pushing = Promise.resolve();

  constructor(context: FeatureContext, options: PageOptions<Contract>) {
    this.#context = context;
    this.#options = options;
  }

  get isOpen(): boolean {
    return this.#panel !== undefined;
  }

  show(): void {
    if (this.#panel) return this.#panel.reveal();
    const { name, title } = this.#options;
    const { extensionUri } = this.#context.extension;
    const folder = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
    const panel = vscode.window.createWebviewPanel(`wechat.${name}`, title, vscode.ViewColumn.Active, {
      enableScripts: true,
      localResourceRoots: [folder],
    });
    this.#panel = panel;
    panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    panel.webview.onDidReceiveMessage((message: PageMessage) => this.#receive(message));
    panel.onDidDispose(() => {
      this.#panel = undefined;
      this.#options.onClose?.();
    });
    panel.webview.html = pageHtml(panel.webview, folder, name);
  }

  /** Sends the page its state. One at a time, so that the newest arrives last. */
  update(): void {
    const push = async (): Promise<void> => {
      if (this.#panel) await this.#post({ type: 'state', state: await this.#options.state() });
    };
    this.#pushing = this.#pushing.then(() => this.#context.attempt(push));
  }

  dispose(): void {
    this.#panel?.dispose();
  }

  async #receive(message: PageMessage): Promise<void> {
    if (message.type === 'ready') return this.update();
    const { id, name, args } = message;
    const { requests } = this.#options;
    try {
      if (!Object.hasOwn(requests, name)) throw new Error(`The page made an unknown request: ${name}`);
      await this.#post({ type: 'result', id, value: await requests[name]?.(...(args as never[])) });
    } catch (error) {
      await this.#post({ type: 'failure', id, message: describeError(error) });
    }
  }

  async #post(message: HostMessage<Contract['state']>): Promise<void> {
    await this.#panel?.webview.postMessage(message);
  }
}

/** An empty shell: all text reaches the page as data. */
function pageHtml(webview: vscode.Webview, folder: vscode.Uri, name: string): string {
  const nonce = randomBytes(16).toString('base64');
  const asset = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, `${name}.${extension}`)).toString();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; font-src ${webview.cspSource}; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="${vscode.env.language}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${asset('css')}">
  </head>
  <body><script nonce="${nonce}" src="${asset('js')}"></script></body>
</html>`;
}
