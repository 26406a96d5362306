import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { systemClock } from '../../../src/base/clock.ts';
import { EditorWorkspace } from '../../../src/editor/workspace/editor-workspace.ts';
import { digest } from '../../../src/tools/files/bytes.ts';

const PATIENCE_MS = 60_000;
const POLL_MS = 200;

function check(body: (workspace: EditorWorkspace, folder: string) => Promise<void>) {
  return async () => {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    assert.ok(folder);
    const workspace = new EditorWorkspace(systemClock);
    await body(workspace, folder).finally(() => workspace.dispose());
  };
}

async function create(path: string, content: string) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return path;
}

function replacement(path: string, before: string, after: string) {
  return { path, base64: btoa(after), expectedDigest: digest(Buffer.from(before)) };
}

async function eventually(assertion: () => Promise<void>) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await delay(POLL_MS)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const workspaceChecks = {
  'unsaved work is seen and never overwritten': check(async (workspace, folder) => {
    const path = await create(join(folder, 'draft.txt'), 'saved');
    const editor = await vscode.window.showTextDocument(vscode.Uri.file(path));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'un'));
    assert.equal(await workspace.unsavedText(path), 'unsaved');
    assert.equal((await workspace.activeFile())?.path, path);
    assert.equal(await workspace.replaceFile(replacement(path, 'saved', 'new')), 'unsaved');
    assert.equal(await readFile(path, 'utf8'), 'saved');

    await editor.document.save();
    await eventually(async () =>
      assert.equal(await workspace.replaceFile(replacement(path, 'saved', 'new')), 'changed'),
    );
    assert.equal(await workspace.replaceFile(replacement(path, 'unsaved', 'new')), 'replaced');
    assert.equal(await readFile(path, 'utf8'), 'new');
  }),

  'diagnostics follow an edit of a file that was not open': check(async (workspace, folder) => {
    const [broken, fixed] = ["export const count: number = 'one';\n", 'export const count: number = 1;\n'];
    const path = await create(join(folder, 'count.ts'), broken);
    await eventually(async () => {
      const found = await workspace.diagnostics(folder, [path]);
      assert.deepEqual(
        found.map((problem) => [problem.path, problem.line, problem.severity]),
        [[path, 1, 'error']],
      );
    });
    assert.equal(await workspace.replaceFile(replacement(path, broken, fixed)), 'replaced');
    await eventually(async () => assert.equal(await workspace.errorCount(folder, [path]), 0));
  }),

  'a task is listed with its command, and tells its exit code': check(async (workspace, folder) => {
    const tasks = [{ label: 'fail', type: 'shell', command: 'exit 3', problemMatcher: [] }];
    await create(join(folder, '.vscode', 'tasks.json'), JSON.stringify({ version: '2.0.0', tasks }));
    await eventually(async () =>
      assert.deepEqual(await workspace.tasks(folder), [{ name: 'fail', command: 'exit 3' }]),
    );
    assert.equal((await workspace.runTask('run-1', folder, 'fail')).exitCode, 3);
  }),
};
