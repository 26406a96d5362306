import { extname } from 'node:path';
import * as vscode from 'vscode';
import { sleep, type Clock } from '../../base/clock.ts';
import { pathWithin } from '../../tools/paths.ts';
import type { Diagnostic } from '../../tools/workspace.ts';
import { realPathOf, tabs, uriOf } from './uris.ts';

/** Language servers never say that they are done, and say nothing at all when nothing changed. */
const FIRST_NEWS_MS = 2500;
/** One that has begun to report goes on in bursts: syntax first, then types. */
const QUIET_MS = 800;
/** VS Code's own server for these languages starts with the first such tab, and is slow to. */
const COLD_START_MS = 12_000;
const STARTED_ON_DEMAND = /^(?:type|java)script/;
const MAX_WAIT_MS = 15_000;
const POLL_MS = 50;

/** The Problems panel, read once it has caught up with the files. */
export class Problems implements vscode.Disposable {
  readonly #clock: Clock;
  readonly #disposed = new AbortController();
  /** The file extensions that something has reported on: the only sign that a count of 0 means anything. */
  readonly #checkedKinds = new Set<string>();
  readonly #subscriptions: vscode.Disposable;
  #settledAt = 0;
  #coldStart: { kind: string; until: number } | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#noteKinds(vscode.languages.getDiagnostics().map(([uri]) => uri));
    this.#subscriptions = vscode.Disposable.from(
      vscode.languages.onDidChangeDiagnostics(({ uris }) => {
        this.#noteKinds(uris);
        this.#settledAt = clock.now() + QUIET_MS;
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === 'file' && !document.isDirty) this.expectNews();
      }),
    );
  }

  expectNews(): void {
    this.#settledAt = this.#clock.now() + FIRST_NEWS_MS;
  }

  async list(folder: string, check: string[]): Promise<Diagnostic[]> {
    for (const path of check) if (pathWithin(folder, path)) await this.#show(path);
    await this.#settle();
    const found: Diagnostic[] = [];
    for (const [uri, diagnostics] of vscode.languages.getDiagnostics()) {
      if (uri.scheme !== 'file' || diagnostics.length === 0) continue;
      const path = await realPathOf(uri);
      if (pathWithin(folder, path) === undefined) continue;
      for (const { severity, range, message } of diagnostics) {
        if (severity > vscode.DiagnosticSeverity.Warning) continue;
        found.push({
          path,
          line: range.start.line + 1,
          message,
          severity: severity === vscode.DiagnosticSeverity.Error ? 'error' : 'warning',
        });
      }
    }
    return found;
  }

  async errorCount(folder: string, check: string[]): Promise<number | undefined> {
    const inside = check.filter((path) => pathWithin(folder, path));
    const isChecked = (): boolean => inside.some((path) => this.#checkedKinds.has(extname(path)));
    if (!isChecked() && !(await Promise.all(inside.map(openCode))).some(Boolean)) return undefined;
    const errors = (await this.list(folder, inside)).filter(({ severity }) => severity === 'error');
    return isChecked() && this.#clock.now() >= this.#settledAt ? errors.length : undefined;
  }

  dispose(): void {
    this.#disposed.abort();
    this.#subscriptions.dispose();
  }

  /** Most language servers check only files that have a tab. This one opens behind the user's, without the focus. */
  async #show(path: string): Promise<void> {
    const document = await openCode(path);
    if (!document) return;
    const { uri } = document;
    if (tabs().some((tab) => tab.uri.toString() === uri.toString())) return;
    await vscode.commands.executeCommand('vscode.open', uri, { background: true, preserveFocus: true, preview: false });
    if (STARTED_ON_DEMAND.test(document.languageId) && !this.#coldStart) void this.#awaitColdStart(uri);
    this.expectNews();
  }

  /** A file without errors brings no news, so an answer from the server is the only sign that it is up. */
  async #awaitColdStart(file: vscode.Uri): Promise<void> {
    const cold = (this.#coldStart = { kind: extname(file.fsPath), until: this.#clock.now() + COLD_START_MS });
    const answer = await vscode.commands
      .executeCommand<{ body?: unknown } | undefined>('typescript.tsserverRequest', 'semanticDiagnosticsSync', { file })
      .then(undefined, () => undefined);
    if (answer?.body) cold.until = Math.min(cold.until, this.#clock.now() + FIRST_NEWS_MS);
  }

  async #settle(): Promise<void> {
    const giveUpAt = this.#clock.now() + MAX_WAIT_MS;
    const { signal } = this.#disposed;
    while (!signal.aborted && this.#clock.now() < Math.min(this.#expectedUntil(), giveUpAt))
      await sleep(this.#clock, POLL_MS, signal);
  }

  #expectedUntil(): number {
    const cold = this.#coldStart;
    return cold && !this.#checkedKinds.has(cold.kind) ? Math.max(cold.until, this.#settledAt) : this.#settledAt;
  }

  #noteKinds(uris: readonly vscode.Uri[]): void {
    for (const uri of uris)
      if (vscode.languages.getDiagnostics(uri).length > 0) this.#checkedKinds.add(extname(uri.fsPath));
  }
}

/** Prose, folders, binary files and files that do not exist yet have nothing to check. */
async function openCode(path: string): Promise<vscode.TextDocument | undefined> {
  const document = await vscode.workspace.openTextDocument(await uriOf(path)).then(undefined, () => undefined);
  return document && !['plaintext', 'markdown'].includes(document.languageId) ? document : undefined;
}
