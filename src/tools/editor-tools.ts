import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Clock } from '../base/clock.ts';
import type { Settings } from '../settings/settings.ts';
import { runTimed } from './commands/time-limit.ts';
import { displayPath, pathWithin, resolvePath } from './paths.ts';
import { isSecretFile } from './sensitive-files.ts';
import { defineTool } from './specs.ts';
import type { Tool } from './tool.ts';

const MAX_LINES = 100;
const MAX_SELECTION_CHARS = 10_000;

/** What only a window with the project open can do. */
export function editorTools(settings: Settings, clock: Clock): Tool[] {
  return [taskTool(settings, clock), diagnosticsTool(), symbolsTool(), activeEditorTool()];
}

function taskTool(settings: Settings, clock: Clock): Tool {
  return defineTool({
    name: 'run_task',
    description: 'Run a VS Code task. Without a name, list the tasks.',
    parameters: z.object({ name: z.string().optional() }),
    async action({ name }, { folder, workspace }) {
      if (!name) return { kind: 'harmless' };
      const tasks = await workspace.tasks(await resolvePath(folder, '.'));
      const task = tasks.find((candidate) => candidate.name === name);
      if (!task)
        throw new Error(`There is no task "${name}". Tasks: ${tasks.map((t) => t.name).join(', ') || 'none'}.`);
      return { kind: 'task', ...task };
    },
    async run({ name }, { folder, workspace, signal: stop }) {
      const root = await resolvePath(folder, '.');
      if (!name)
        return listed(
          (await workspace.tasks(root)).map((task) => task.name),
          'No tasks.',
        );
      return runTimed(settings, clock, stop, (signal) => {
        signal.throwIfAborted();
        const runId = randomUUID();
        return new Promise((resolve, reject) => {
          const cancel = (): void => void workspace.cancelTask(runId).catch(reject);
          signal.addEventListener('abort', cancel);
          void workspace
            .runTask(runId, root, name)
            .then(resolve, reject)
            .finally(() => signal.removeEventListener('abort', cancel));
        });
      });
    },
  });
}

function diagnosticsTool(): Tool {
  return defineTool({
    name: 'diagnostics',
    description: "The editor's errors and warnings. Give a path to have that file checked.",
    parameters: z.object({ path: z.string().optional() }),
    action: ({ path = '.' }) => ({ kind: 'read', path }),
    async run({ path = '.' }, { folder, workspace }) {
      const [root, scope] = await Promise.all([resolvePath(folder, '.'), resolvePath(folder, path)]);
      const lines = (await workspace.diagnostics(root, [scope]))
        .filter((found) => isFree(root, found.path) && pathWithin(scope, found.path) !== undefined)
        .sort((a, b) => a.severity.localeCompare(b.severity))
        .map((found) => `${displayPath(root, found.path)}:${found.line} ${found.severity}: ${found.message}`);
      return listed(lines, 'None reported. Files that are not open may not have been checked.');
    },
  });
}

function symbolsTool(): Tool {
  return defineTool({
    name: 'find_symbols',
    description: 'Find where functions, classes and variables are defined, by name.',
    parameters: z.object({ query: z.string().min(1) }),
    action: () => ({ kind: 'harmless' }),
    async run({ query }, { folder, workspace }) {
      const root = await resolvePath(folder, '.');
      const lines = (await workspace.symbols(root, query))
        .filter(({ path }) => isFree(root, path))
        .map(({ path, line, kind, name }) => `${displayPath(root, path)}:${line} ${kind} ${name}`);
      return listed(lines, 'None found. The language server may not be running; try search_files.');
    },
  });
}

function activeEditorTool(): Tool {
  return defineTool({
    name: 'active_editor',
    description: 'The file and selection that the user is looking at, and the other open files.',
    parameters: z.object({}),
    action: () => ({ kind: 'harmless' }),
    async run(_, { folder, workspace }) {
      const [root, active, open] = await Promise.all([
        resolvePath(folder, '.'),
        workspace.activeFile(),
        workspace.openFiles(),
      ]);
      const names = open
        .filter(({ path }) => isFree(root, path))
        .map(({ path, unsaved }) => displayPath(root, path) + (unsaved ? ' (unsaved)' : ''));
      const others = `Open files:\n${listed(names, 'none')}`;
      if (!active || !isFree(root, active.path)) return `No ordinary file of this project is active.\n${others}`;
      const place = `Active: ${displayPath(root, active.path)}:${active.startLine}-${active.endLine}`;
      const selection =
        active.selectedText && `\nSelected:\n${active.selectedText.slice(0, MAX_SELECTION_CHARS).toWellFormed()}`;
      return `${place}\n${others}${selection}`;
    },
  });
}

/** These tools never ask, so they show only what could be read without asking. */
function isFree(root: string, path: string): boolean {
  const name = pathWithin(root, path);
  return name !== undefined && !isSecretFile(name);
}

function listed(lines: string[], whenEmpty: string): string {
  const more = lines.length > MAX_LINES ? `\n[and ${lines.length - MAX_LINES} more]` : '';
  return lines.slice(0, MAX_LINES).join('\n') + more || whenEmpty;
}
