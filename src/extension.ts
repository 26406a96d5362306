import * as vscode from 'vscode';
import { loadSettings } from './app/load.ts';
import { inStretches } from './base/in-stretches.ts';
import type { RunningExtension } from './editor/start.ts';

interface Manifest {
  contributes: { commands: { command: string }[] };
}

// VS Code passes `deactivate` nothing and does not wait for subscriptions, so this is the only way to reach it.
let running: Promise<RunningExtension> | undefined;

/** Returns at once. A command that is run while the rest loads waits for it. */
export function activate(context: vscode.ExtensionContext): void {
  const starting = inStretches(loadSettings, () => import('./editor/start.ts')).then(({ start }) => start(context));
  running = starting;
  for (const { command } of (context.extension.packageJSON as Manifest).contributes.commands) {
    const run = async (...args: unknown[]): Promise<void> => (await starting).runCommand(command, args);
    context.subscriptions.push(vscode.commands.registerCommand(command, run));
  }
}

export async function deactivate(): Promise<void> {
  await (await running)?.stop();
}
