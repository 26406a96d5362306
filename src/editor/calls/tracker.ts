import * as vscode from 'vscode';
import type { RunningCommand, Watcher } from '../../features/calls/watcher.ts';
import type { FeatureContext } from '../feature.ts';

interface ShellRun {
  execution: vscode.TerminalShellExecution;
  command: RunningCommand;
  /** Resolves once all of its output has been read. */
  read: Promise<void>;
}

/** Tells the watcher of the tasks and terminal commands that the user starts in this window. */
export class CommandTracker implements vscode.Disposable {
  readonly #context: FeatureContext;
  readonly #watcher: Watcher;
  readonly #shellRuns = new Map<vscode.Terminal, ShellRun>();
  /** An agent's task has no command. */
  readonly #tasks = new Map<vscode.TaskExecution, Promise<RunningCommand | undefined>>();
  readonly #subscriptions: vscode.Disposable;

  constructor(context: FeatureContext, watcher: Watcher) {
    this.#context = context;
    this.#watcher = watcher;
    const { window, tasks } = vscode;
    this.#subscriptions = vscode.Disposable.from(
      window.onDidStartTerminalShellExecution((event) => this.#shellStarted(event)),
      window.onDidEndTerminalShellExecution(({ terminal, execution, exitCode }) => {
        if (this.#shellRuns.get(terminal)?.execution === execution) this.#shellEnded(terminal, exitCode);
      }),
      window.onDidCloseTerminal((terminal) => this.#shellEnded(terminal, undefined)),
      tasks.onDidStartTask(({ execution }) => this.#tasks.set(execution, this.#taskStarted(execution.task))),
      tasks.onDidEndTaskProcess(({ execution, exitCode }) => this.#taskEnded(execution, exitCode)),
      tasks.onDidEndTask(({ execution }) => this.#taskEnded(execution, undefined)),
    );
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #shellStarted({ terminal, execution }: vscode.TerminalShellExecutionStartEvent): void {
    this.#shellEnded(terminal, undefined);
    const line = execution.commandLine.value;
    if (!line.trim()) return;
    const command = this.#watcher.started(line, folderOf(execution.cwd));
    this.#shellRuns.set(terminal, { execution, command, read: readOutput(execution.read(), command) });
  }

  #shellEnded(terminal: vscode.Terminal, exitCode: number | undefined): void {
    const run = this.#shellRuns.get(terminal);
    if (!run) return;
    this.#shellRuns.delete(terminal);
    void this.#context.attempt(async () => {
      // The output of a terminal that was closed never ends.
      if (exitCode !== undefined) await run.read;
      await this.#watcher.ended(run.command, exitCode);
    });
  }

  async #taskStarted({ name, scope }: vscode.Task): Promise<RunningCommand | undefined> {
    if (await this.#context.client.api.calls.isAgentTask(name).catch(() => false)) return undefined;
    return this.#watcher.started(name, folderOf(typeof scope === 'object' ? scope.uri : undefined));
  }

  #taskEnded(execution: vscode.TaskExecution, exitCode: number | undefined): void {
    const started = this.#tasks.get(execution);
    this.#tasks.delete(execution);
    void this.#context.attempt(async () => {
      const command = await started;
      if (command) await this.#watcher.ended(command, exitCode);
    });
  }
}

/** Output can be had only from the moment of asking, and the user may ask for it long after the start. */
async function readOutput(output: AsyncIterable<string>, command: RunningCommand): Promise<void> {
  for await (const data of output) command.output.add(data);
}

function folderOf(place: vscode.Uri | undefined): string | undefined {
  const { workspace } = vscode;
  return ((place && workspace.getWorkspaceFolder(place)) ?? workspace.workspaceFolders?.[0])?.uri.fsPath;
}
