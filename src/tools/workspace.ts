/**
 * The window that owns a folder. Calls may cross to another window, so arguments and results are plain JSON.
 * Paths are absolute, with links resolved. Lines count from 1.
 */
export interface Workspace {
  openFiles(): Promise<OpenFile[]>;
  activeFile(): Promise<ActiveFile | undefined>;
  /** The editor's text of a file, when it differs from what is saved. */
  unsavedText(path: string): Promise<string | undefined>;
  /** Writes or deletes a file, unless that would lose somebody's work. */
  replaceFile(replacement: Replacement): Promise<ReplaceOutcome>;
  tasks(folder: string): Promise<TaskInfo[]>;
  /** Resolves when the task ends. The caller makes up `runId`, and may cancel by it. */
  runTask(runId: string, folder: string, name: string): Promise<TaskOutcome>;
  cancelTask(runId: string): Promise<void>;
  /** Errors and warnings in the folder, once the language servers have had a moment for the files in `check`. */
  diagnostics(folder: string, check: string[]): Promise<Diagnostic[]>;
  /** Like `diagnostics`; undefined when nothing shows that a language server checks these files. */
  errorCount(folder: string, check: string[]): Promise<number | undefined>;
  symbols(folder: string, query: string): Promise<SymbolInfo[]>;
}

export interface OpenFile {
  path: string;
  unsaved: boolean;
}

export interface ActiveFile extends OpenFile {
  startLine: number;
  endLine: number;
  selectedText: string;
}

export interface Replacement {
  path: string;
  /** The new bytes; null deletes the file. */
  base64: string | null;
  /** The `digest` of the bytes that are to be replaced; null when there should be no file yet. */
  expectedDigest: string | null;
}

export type ReplaceOutcome = 'replaced' | 'unsaved' | 'changed';

export interface TaskInfo {
  name: string;
  /** Everything that it runs, as far as the editor tells. */
  command?: string;
}

export interface TaskOutcome {
  /** Missing when the task was cancelled or has no process of its own. */
  exitCode?: number;
  /** Missing when the editor does not share it. */
  output?: string;
}

export interface Diagnostic {
  path: string;
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

export interface SymbolInfo {
  path: string;
  line: number;
  kind: string;
  name: string;
}
