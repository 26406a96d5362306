import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../support/basics.ts';
import { bodies, NOTES, openNotes } from './support.ts';

const WRITER = join(import.meta.dirname, 'writer.child.ts');

test.each([
  ['a commit', /\.journal$/, 20],
  ['a change of journal', /^store-2\.journal$/, 1],
  ['the writing of a snapshot', /^store\.unfinished$/, 1],
  ['a later snapshot', /^store\.unfinished$/, 5],
  ['the clearing up after a snapshot', /^store-2\.snapshot$/, 1],
])('a kill during %s loses no commit and splits none', async (_, trigger, times) => {
  const folder = tempFolder();
  const child = spawn(process.execPath, [WRITER, folder, ...NOTES]);
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  let seen = 0;
  child.stdout.on('data', (chunk) => (output += chunk));
  const watcher = watch(folder, (_, name) => {
    if (trigger.test(name ?? '') && ++seen >= times) child.kill('SIGKILL');
  });
  await once(child, 'close');
  watcher.close();

  const confirmed = Number(output.trim().split('\n').at(-1));
  expect(confirmed).toBeGreaterThan(0);
  const { store, problems } = await openNotes(folder);
  expect([confirmed, confirmed + 2]).toContain(bodies(store).length);
  expect(problems.filter(({ fault }) => fault !== 'torn-journal')).toEqual([]);
  await store.purge();
  expect(readdirSync(folder)).not.toContain('store.unfinished');
});

test.skipIf(process.platform === 'win32')(
  'out of space, a commit or a fold fails cleanly and the next one works',
  async () => {
    const folder = tempFolder();
    const limited = ['-c', 'ulimit -f 100 && exec "$@"', 'sh', process.execPath, WRITER, folder, ...NOTES, 'overfill'];
    const output = execFileSync('sh', limited, { encoding: 'utf8', stdio: 'pipe' });
    expect(output.trim().split('\n')).toEqual(['disk-full', '2', 'disk-full']);
    expect(readdirSync(folder)).toEqual(['store-0.journal', 'store-1.journal']);
    const { store, problems } = await openNotes(folder);
    expect([bodies(store).length, problems]).toEqual([5, []]);
  },
);
