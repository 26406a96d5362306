import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { findMeetingPoint } from '../../src/windows/meeting-point.ts';
import { tryLock } from '../../src/windows/lock.ts';
import { tempFolder } from '../support/basics.ts';

function startWindow(folder: string) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'window.child.ts'), folder], {
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const lines: string[] = [];
  createInterface(child.stdout!).on('line', (line) => lines.push(line));
  onTestFinished(() => {
    child.kill('SIGKILL');
    child.stdio[3]?.destroy();
  });
  return { child, lines };
}

type Window = ReturnType<typeof startWindow>;

async function agreedLeader(windows: Window[]) {
  const leaders = () => windows.filter(({ lines }) => lines.includes('leads'));
  const agree = () => windows.every(({ lines }) => lines.at(-1) === `sees ${leaders()[0]?.child.pid}`);
  await expect.poll(agree, { timeout: 25_000 }).toBe(true);
  expect(leaders()).toHaveLength(1);
  return leaders()[0]!;
}

test('five windows started together have one leader, and one again after each kill', async () => {
  const folder = tempFolder();
  let windows = Array.from({ length: 5 }, () => startWindow(folder));
  while (windows.length > 0) {
    const leader = await agreedLeader(windows);
    expect(leader.child.kill('SIGKILL')).toBe(true);
    windows = windows.filter((window) => window !== leader);
  }
});

test.skipIf(process.platform === 'win32')('a frozen leader keeps the lock and leads on when it resumes', async () => {
  const folder = tempFolder();
  const windows = [startWindow(folder), startWindow(folder)];
  const leader = await agreedLeader(windows);
  leader.child.kill('SIGSTOP');
  const late = startWindow(folder);
  await expect.poll(() => late.lines).toContain('started');
  expect(await tryLock(await findMeetingPoint(folder))).toBeUndefined();
  leader.child.kill('SIGCONT');
  expect(await agreedLeader([...windows, late])).toBe(leader);
});
