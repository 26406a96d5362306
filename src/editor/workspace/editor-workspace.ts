import * as vscode from 'vscode';
import type { Clock } from '../../base/clock.ts';
import { replaceOnDisk } from '../../tools/files/bytes.ts';
import { pathWithin } from '../../tools/paths.ts';
import type {
  ActiveFile,
  Diagnostic,
  OpenFile,
  Replacement,
  ReplaceOutcome,
  SymbolInfo,
  TaskInfo,
  TaskOutcome,
  Workspace,
} from '../../tools/workspace.ts';
import { Problems } from './problems.ts';
import { Tasks } from './tasks.ts';
import { documentsAt, realPathOf, tabs } from './uris.ts';

/** A short query can match every symbol of a large project. */
const MAX_SYMBOLS = 500;

/** This window, for all of its folders. */
export class EditorWorkspace implements Workspace, vscode.Disposable {
  readonly #problems: Problems;
  readonly #tasks = new Tasks();

  constructor(clock: Clock) {
    this.#problems = new Problems(clock);
  }

  async openFiles(): Promise<OpenFile[]> {
    const files = await Promise.all(tabs().map(async ({ uri, unsaved }) => ({ path: await realPathOf(uri), unsaved })));
    return [...new Map(files.map((file) => [file.path, file])).values()];
  }

  async activeFile(): Promise<ActiveFile | undefined> {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.uri.scheme !== 'file') return undefined;
    const { document, selection } = editor;
    return {
      path: await realPathOf(document.uri),
      unsaved: document.isDirty,
      startLine: selection.start.line + 1,
      endLine: selection.end.line + 1,
      selectedText: document.getText(selection),
    };
  }

  async unsavedText(path: string): Promise<string | undefined> {
    return (await documentsAt(path)).find(({ isDirty }) => isDirty)?.getText();
  }

  /** Writes to the disk and lets the editor reload: saving a document would run formatters, and re-encode it. */
  async replaceFile(replacement: Replacement): Promise<ReplaceOutcome> {
    const { path } = replacement;
    // Notebooks and custom editors have unsaved work too, and no text document for it.
    const unsavedTab = (await this.openFiles()).some((file) => file.unsaved && pathWithin(file.path, path) === '');
    if (unsavedTab || (await this.unsavedText(path)) !== undefined) return 'unsaved';
    const outcome = await replaceOnDisk(replacement);
    if (outcome === 'replaced') this.#problems.expectNews();
    return outcome;
  }

  tasks(folder: string): Promise<TaskInfo[]> {
    return this.#tasks.list(folder);
  }

  runTask(runId: string, folder: string, name: string): Promise<TaskOutcome> {
    return this.#tasks.run(runId, folder, name);
  }

  async cancelTask(runId: string): Promise<void> {
    this.#tasks.cancel(runId);
  }

  diagnostics(folder: string, check: string[]): Promise<Diagnostic[]> {
    return this.#problems.list(folder, check);
  }

  errorCount(folder: string, check: string[]): Promise<number | undefined> {
    return this.#problems.errorCount(folder, check);
  }

  async symbols(folder: string, query: string): Promise<SymbolInfo[]> {
    const found = await vscode.commands.executeCommand<vscode.SymbolInformation[]>(
      'vscode.executeWorkspaceSymbolProvider',
      query,
    );
    const symbols = await Promise.all(
      found
        .filter(({ location }) => location.uri.scheme === 'file')
        .slice(0, MAX_SYMBOLS)
        .map(async ({ name, kind, location }) => ({
          name,
          kind: vscode.SymbolKind[kind].toLowerCase(),
          path: await realPathOf(location.uri),
          line: location.range.start.line + 1,
        })),
    );
    return symbols.filter(({ path }) => pathWithin(folder, path) !== undefined);
  }

  dispose(): void {
    this.#problems.dispose();
    this.#tasks.dispose();
  }
}
