import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.ts';
import { ChangeLog } from '../../src/tools/changes/change-log.ts';
import { sweep } from '../../src/tools/changes/history.ts';
import { DiskWorkspace } from '../../src/tools/disk-workspace.ts';
import { tempFolder } from '../support/basics.ts';
import { fullAuto, project } from './support.ts';

async function edited(workspace = new DiskWorkspace()) {
  const p = await project({ files: { 'a.ts': 'one\nbug\nbug\n' }, workspace, ...fullAuto });
  await p.call('edit_file', { path: 'a.ts', old_text: 'bug\nbug', new_text: 'two' });
  await p.call('edit_file', { path: 'a.ts', old_text: 'two', new_text: 'fixed' });
  await p.call('write_file', { path: '新/b.ts', content: 'new\n' });
  return { ...p, undo: () => new ChangeLog(p.home, p.clock).undo('session', workspace) };
}

test('sums up a turn, with error counts only when they are known', async () => {
  const summary = { files: ['a.ts', '新/b.ts'], added: 2, removed: 2 };
  expect(await (await edited()).changes.summary('session', 'turn 1')).toEqual(summary);

  const workspace = new DiskWorkspace();
  workspace.errorCount = async (folder) => readFileSync(join(folder, 'a.ts'), 'utf8').split('bug').length - 1;
  const { changes } = await edited(workspace);
  expect(await changes.summary('session', 'turn 1')).toEqual({ ...summary, errors: { before: 2, after: 0 } });
  expect(await changes.summary('session', 'turn 2')).toBeUndefined();
});

test('gives the diff and the earlier files, without the text of secrets', async () => {
  const p = await edited();
  await p.call('write_file', { path: '.env', content: 'KEY=hunter2' });
  expect(await p.changes.diff('session')).toBe(
    '--- a/a.ts\n+++ b/a.ts\n@@ -1,3 +1,2 @@\n one\n-bug\n-bug\n+fixed\n' +
      '--- /dev/null\n+++ b/新/b.ts\n@@ -0,0 +1,1 @@\n+new\n--- /dev/null\n+++ b/.env\n(secret file, not shown)\n',
  );
  const [changed, created] = await p.changes.files('session');
  expect([readFileSync(changed!.beforePath!, 'utf8'), created!.beforePath]).toEqual(['one\nbug\nbug\n', undefined]);
});

test('undoes turn by turn after a restart', async () => {
  const p = await edited();
  p.context.turnId = 'turn 2';
  await p.call('write_file', { path: 'a.ts', content: 'later' });
  expect(await p.undo()).toEqual({ kind: 'undone', files: ['a.ts'] });
  expect(await p.undo()).toEqual({ kind: 'undone', files: ['a.ts', '新/b.ts'] });
  expect([p.read('a.ts'), existsSync(join(p.folder, '新/b.ts'))]).toEqual(['one\nbug\nbug\n', false]);
  expect(await p.undo()).toEqual({ kind: 'nothing' });
});

test('undo touches nothing while a file is changed or unsaved', async () => {
  const workspace = new DiskWorkspace();
  const p = await edited(workspace);
  p.put('新/b.ts', 'mine');
  expect(await p.undo()).toEqual({ kind: 'changed', files: ['新/b.ts'] });
  p.put('新/b.ts', 'new\n');
  workspace.unsavedText = async (path) => (path.endsWith('b.ts') ? 'typing' : undefined);
  expect(await p.undo()).toEqual({ kind: 'unsaved', files: ['新/b.ts'] });
  expect(p.read('a.ts')).toBe('one\nfixed\n');
});

test("undo keeps what the user saved between two of the turn's edits", async () => {
  const p = await edited();
  p.put('a.ts', 'mine\nfixed\n');
  await p.call('edit_file', { path: 'a.ts', old_text: 'fixed', new_text: 'again' });
  expect(await p.undo()).toEqual({ kind: 'changed', files: ['a.ts'] });
});

test("records an external agent's edits, announced or reported afterwards", async () => {
  const p = await project({ files: { a: 'a\n', b: 'new\n', same: 'x' } });
  for (const name of ['a', 'same']) await p.changes.beforeWrite(p.context, name);
  p.put('a', 'new\n');
  await p.changes.beforeWrite(p.context, 'b', Buffer.from('b\n'));
  expect(await p.changes.summary('session', 'turn 1')).toEqual({ files: ['a', 'b'], added: 2, removed: 2 });
  await p.changes.undo('session', p.context.workspace);
  expect([p.read('a'), p.read('b')]).toEqual(['a\n', 'b\n']);
});

test('a huge rewrite is still summed up', async () => {
  const lines = (word: string) => Array.from({ length: 100_000 }, (_, index) => `${word} ${index}\n`).join('');
  const p = await project({ files: { a: lines('old') } });
  await p.call('write_file', { path: 'a', content: lines('new') });
  expect(await p.changes.summary('session', 'turn 1')).toMatchObject({ added: 100_000, removed: 100_000 });
});

test('history is bounded in turns and age, and can be deleted', async () => {
  const p = await project();
  for (let turn = 0; turn < 25; turn++) {
    p.context.turnId = `turn ${turn}`;
    await p.call('write_file', { path: 'a', content: `${turn}` });
  }
  const stored = () => readdirSync(join(p.home, 'changes'), { recursive: true });
  // The session's folder, its index, and the 21 versions around 20 turns.
  expect(stored()).toHaveLength(23);
  await p.clock.advance(15 * DAY_MS);
  expect(await p.changes.diff('session')).toBeUndefined();
  await p.changes.delete('session');
  expect(stored()).toEqual([]);
});

test('a turn that has filled the room for undo edits no more, and the next turn can', { timeout: 60_000 }, async () => {
  const p = await project();
  const write = (index: number) => p.text('write_file', { path: `${index}`, content: `${index}`.padEnd(2 ** 21) });
  for (let index = 0; index < 26; index++) expect(await write(index)).toContain('Created');
  expect(await write(26)).toContain('all that /undo can keep');
  expect(existsSync(join(p.folder, '26'))).toBe(false);
  p.context.turnId = 'turn 2';
  expect(await write(26)).toContain('Created');
  expect(readdirSync(join(p.home, 'changes'), { recursive: true })).toHaveLength(3);
});

test('the histories of all sessions stay within 500 MB, and the oldest go first', async () => {
  const root = tempFolder();
  for (const age of [1, 2, 3]) {
    const copy = join(root, `${age}`, 'copy');
    mkdirSync(dirname(copy));
    writeFileSync(copy, '');
    truncateSync(copy, 200 * 2 ** 20);
    utimesSync(copy, 1000 - age, 1000 - age);
  }
  await sweep(root, 1_000_000);
  expect(readdirSync(root)).toEqual(['1', '2']);
});
