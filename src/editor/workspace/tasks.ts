import * as vscode from 'vscode';
import { pathWithin } from '../../tools/paths.ts';
import type { TaskInfo, TaskOutcome } from '../../tools/workspace.ts';
import { realPathOf } from './uris.ts';

/** The window's tasks. They run in its terminal, whose output VS Code does not share with extensions. */
export class Tasks implements vscode.Disposable {
  readonly #runs = new Map<string, AbortController>();

  async list(folder: string): Promise<TaskInfo[]> {
    return (await tasksOf(folder)).map((task) => ({ name: nameOf(task), command: commandOf(task) }));
  }

  async run(runId: string, folder: string, name: string): Promise<TaskOutcome> {
    const cancelled = new AbortController();
    this.#runs.set(runId, cancelled);
    try {
      const task = (await tasksOf(folder)).find((candidate) => nameOf(candidate) === name);
      if (!task) throw new Error(`There is no task "${name}".`);
      if (vscode.tasks.taskExecutions.some((running) => isSame(running.task, task))) {
        throw new Error(`The task "${name}" is running already.`);
      }
      return cancelled.signal.aborted ? {} : await execute(task, cancelled.signal);
    } finally {
      this.#runs.delete(runId);
    }
  }

  cancel(runId: string): void {
    this.#runs.get(runId)?.abort();
  }

  dispose(): void {
    for (const run of this.#runs.values()) run.abort();
  }
}

async function execute(task: vscode.Task, cancelled: AbortSignal): Promise<TaskOutcome> {
  const { promise: outcome, resolve, reject } = Promise.withResolvers<TaskOutcome>();
  let exitCode: number | undefined;
  let running: vscode.TaskExecution | undefined;
  const subscriptions = vscode.Disposable.from(
    // VS Code ignores `terminate` until the task's process has started.
    vscode.tasks.onDidStartTaskProcess(({ execution }) => {
      if (!isSame(execution.task, task)) return;
      running = execution;
      if (cancelled.aborted) execution.terminate();
    }),
    vscode.tasks.onDidEndTaskProcess((event) => {
      if (isSame(event.execution.task, task)) exitCode = event.exitCode;
    }),
    vscode.tasks.onDidEndTask(({ execution }) => {
      if (!isSame(execution.task, task)) return;
      subscriptions.dispose();
      resolve({ exitCode });
    }),
  );
  cancelled.addEventListener('abort', () => {
    running?.terminate();
    resolve({});
  });
  vscode.tasks.executeTask(task).then(
    (execution) => {
      running = execution;
      if (cancelled.aborted) execution.terminate();
    },
    (error: unknown) => {
      subscriptions.dispose();
      reject(error);
    },
  );
  return outcome;
}

async function tasksOf(folder: string): Promise<vscode.Task[]> {
  const tasks: vscode.Task[] = [];
  for (const task of await vscode.tasks.fetchTasks()) {
    const home = homeOf(task);
    if (!home || pathWithin(folder, await realPathOf(home)) === '') tasks.push(task);
  }
  return tasks;
}

function homeOf({ scope }: vscode.Task): vscode.Uri | undefined {
  return typeof scope === 'object' ? scope.uri : undefined;
}

function isSame(a: vscode.Task, b: vscode.Task): boolean {
  return nameOf(a) === nameOf(b) && homeOf(a)?.fsPath === homeOf(b)?.fsPath;
}

/** As VS Code's own list shows it. */
function nameOf({ source, name }: vscode.Task): string {
  return source === 'Workspace' ? name : `${source}: ${name}`;
}

function commandOf({ execution }: vscode.Task): string | undefined {
  if (execution instanceof vscode.ProcessExecution) return [execution.process, ...execution.args].join(' ');
  if (!(execution instanceof vscode.ShellExecution)) return undefined;
  const words = [execution.command, ...(execution.args ?? [])];
  return execution.commandLine ?? words.map((word) => (typeof word === 'object' ? word.value : word)).join(' ');
}
