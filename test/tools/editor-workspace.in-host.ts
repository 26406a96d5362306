// Runs inside a real extension host, in a window with one folder open.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { systemClock } from '../../src/base/clock.ts';
import { EditorWorkspace } from '../../src/editor/workspace/editor-workspace.ts';
import { digest } from '../../src/tools/files/bytes.ts';

const BROKEN = 'export const total: number = "1";\nexport const count: number = "2";\n';
const FIXED = BROKEN.replaceAll('"', '');
const TASKS = [
  { label: 'fail', type: 'shell', command: 'exit 3' },
  { label: 'wait', type: 'shell', command: 'sleep 600' },
  { label: 'pass', type: 'shell', command: 'exit 0' },
  { label: 'all', dependsOn: ['pass'] },
];

async function until(what: string, holds: () => unknown) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await delay(100)) {
    assert.ok(Date.now() < deadline, `Timed out waiting for ${what}.`);
  }
}

export async function checkEditorWorkspace() {
  const folder = realpathSync.native(vscode.workspace.workspaceFolders![0]!.uri.fsPath);
  const put = (name: string, content: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const path = put('a.ts', BROKEN);
  put('tsconfig.json', '{}');
  put('.vscode/tasks.json', JSON.stringify({ version: '2.0.0', tasks: TASKS }));
  const workspace = new EditorWorkspace(systemClock);
  const replace = (from: string, to: string) =>
    workspace.replaceFile({ path, base64: btoa(to), expectedDigest: digest(Buffer.from(from)) });
  try {
    assert.equal(await workspace.errorCount(folder, [put('notes.txt', 'hello')]), undefined);
    await until('two errors', async () => (await workspace.errorCount(folder, [path])) === 2);
    assert.equal((await workspace.diagnostics(folder, []))[1]?.line, 2);
    assert.equal(await replace(FIXED, ''), 'changed');
    assert.equal(await replace(BROKEN, FIXED), 'replaced');
    assert.equal(await workspace.errorCount(folder, [path]), 0);

    const editor = await vscode.window.showTextDocument(vscode.Uri.file(path));
    await until('a symbol', async () => (await workspace.symbols(folder, 'count')).some(({ line }) => line === 2));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '// mine\n'));
    editor.selection = new vscode.Selection(0, 3, 0, 7);
    await until('the selection', async () => (await workspace.activeFile())?.selectedText === 'mine');
    assert.equal(await workspace.unsavedText(path), `// mine\n${FIXED}`);
    assert.equal(await replace(FIXED, ''), 'unsaved');
    assert.equal(readFileSync(path, 'utf8'), FIXED);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');

    await until('the tasks', async () => (await workspace.tasks(folder)).some(({ command }) => command === 'exit 3'));
    assert.deepEqual(await workspace.runTask('1', folder, 'fail'), { exitCode: 3 });
    const waiting = workspace.runTask('2', folder, 'wait');
    await until('the task to start', () => vscode.tasks.taskExecutions.length === 1);
    await workspace.cancelTask('2');
    assert.deepEqual(await waiting, {});
    await until('the task to end', () => vscode.tasks.taskExecutions.length === 0);
    assert.notEqual(await Promise.race([workspace.runTask('3', folder, 'all'), delay(20_000, 'hung')]), 'hung');
  } finally {
    workspace.dispose();
  }
}
