import * as vscode from 'vscode';
import { SECOND_MS, sleep } from '../../base/clock.ts';
import type { RunningCommand, Watcher } from '../../features/calls/watcher.ts';
import type { FeatureContext } from '../feature.ts';

/** The last output trails the end of a command, and that of a closed terminal never ends. */
const OUTPUT_WAIT_MS = SECOND_MS;

interface Run {
  command: RunningCommand;
  execution?: vscode.TerminalShellExecution;
  /** Aborts once all of its output has been read. */
  read?: AbortSignal;
}

/** Tells the watcher of the tasks and terminal commands that the user starts in this window. */
export class CommandTracker implements vscode.Disposable {
  readonly #context: FeatureContext;
  readonly #watcher: Watcher;
  readonly #shellRuns = new Map<vscode.Terminal, Run>();
  /** An agent's task has no run. */
  readonly #taskRuns = new Map<vscode.TaskExecution, Promise<Run | undefined>>();
  readonly #subscriptions: vscode.Disposable;

  constructor(context: FeatureContext, watcher: Watcher) {
    this.#context = context;
    this.#watcher = watcher;
    const { window, tasks } = vscode;
    this.#subscriptions = vscode.Disposable.from(
      window.onDidStartTerminalShellExecution((event) => this.#shellStarted(event)),
      window.onDidEndTerminalShellExecution(({ terminal, execution, exitCode }) => {
        if (this.#shellRuns.get(terminal)?.execution === execution)
          this.#end(take(this.#shellRuns, terminal), exitCode);
      }),
      window.onDidCloseTerminal((terminal) => this.#end(take(this.#shellRuns, terminal))),
      tasks.onDidStartTaskProcess(({ execution, processId }) => {
        this.#taskRuns.set(execution, this.#taskStarted(execution.task, processId));
      }),
      tasks.onDidEndTaskProcess(({ execution, exitCode }) => this.#end(take(this.#taskRuns, execution), exitCode)),
      tasks.onDidEndTask(({ execution }) => this.#end(take(this.#taskRuns, execution))),
    );
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #shellStarted({ terminal, execution }: vscode.TerminalShellExecutionStartEvent): void {
    this.#end(take(this.#shellRuns, terminal));
    const line = execution.commandLine.value;
    if (!line.trim()) return;
    const command = this.#watcher.started(line, folderOf(execution.cwd));
    const done = new AbortController();
    this.#shellRuns.set(terminal, { command, execution, read: done.signal });
    // Output can be had only from the moment of asking, and the user may want it long after the start.
    const output = execution.read();
    void this.#context.attempt(async () => {
      for await (const data of output) command.output.add(data);
      done.abort();
    });
  }

  /** A task with shell integration has begun as a command of its terminal, which is the only way to its output. */
  async #taskStarted({ name, scope }: vscode.Task, processId: number): Promise<Run | undefined> {
    const terminals = [...this.#shellRuns.keys()];
    const processIds = await Promise.all(terminals.map(async (terminal) => terminal.processId));
    const terminal = terminals[processIds.indexOf(processId)];
    const shellRun = terminal && take(this.#shellRuns, terminal);
    if (await this.#context.client.api.calls.isAgentTask(name).catch(() => false)) {
      if (shellRun) this.#watcher.forget(shellRun.command);
      return undefined;
    }
    const folder = folderOf(typeof scope === 'object' ? scope.uri : undefined);
    if (!shellRun) return { command: this.#watcher.started(name, folder) };
    Object.assign(shellRun.command, { line: name, folder });
    return shellRun;
  }

  #end(ending: Run | Promise<Run | undefined> | undefined, exitCode?: number): void {
    void this.#context.attempt(async () => {
      const run = await ending;
      if (run?.read) await sleep(this.#context.clock, OUTPUT_WAIT_MS, run.read);
      if (run) await this.#watcher.ended(run.command, exitCode);
    });
  }
}

function take<Key, Value>(map: Map<Key, Value>, key: Key): Value | undefined {
  const value = map.get(key);
  map.delete(key);
  return value;
}

function folderOf(place: vscode.Uri | undefined): string | undefined {
  const { workspace } = vscode;
  return ((place && workspace.getWorkspaceFolder(place)) ?? workspace.workspaceFolders?.[0])?.uri.fsPath;
}
