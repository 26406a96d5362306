import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { shellFor } from '../../src/tools/commands/shell.ts';
import { fullAuto, project } from './support.ts';

/** Two children that ignore SIGTERM, one of them in a process group of its own. */
const TREE = `trap '' TERM; echo started; sleep 60 & a=$!; set -m; sleep 60 & echo $$ $a $! > draft; mv draft pids; wait`;

async function treeIn(p: Awaited<ReturnType<typeof project>>) {
  await expect.poll(() => existsSync(join(p.folder, 'pids'))).toBe(true);
  const pids = p.read('pids').trim().replaceAll(' ', ',');
  const living = () =>
    spawnSync('ps', ['-o', 'stat=', '-p', pids], { encoding: 'utf8' }).stdout.match(/^\s*[^Z\s]/gm)?.length ?? 0;
  expect(living()).toBe(3);
  return living;
}

function setEnvironment(values: Record<string, string>) {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe.skipIf(process.platform === 'win32')('commands', () => {
  test('run in the folder, and report both streams and the exit code', async () => {
    const p = await project(fullAuto);
    expect(await p.text('run_command', { command: 'cat; pwd' })).toBe(`${p.folder}\n[exit code 0]`);
    expect(await p.text('run_command', { command: `printf '\\033[31mbad' >&2; exit 3` })).toBe('bad\n[exit code 3]');
  });

  test('keep both ends of a long output', async () => {
    const text = await (await project(fullAuto)).text('run_command', { command: 'seq -f "第%g行" 200000' });
    expect(text).toMatch(/^第1行\n[^�]*bytes left out[^�]*第200000行\n\[exit code 0]$/);
    expect(Buffer.byteLength(text)).toBeLessThan(16_100);
  });

  test('read the output of a GBK console', async () => {
    const p = await project({ files: { out: iconv.encode('系统找不到指定的路径。\r\n', 'gbk') }, ...fullAuto });
    expect(await p.text('run_command', { command: 'cat out' })).toBe('系统找不到指定的路径。\n[exit code 0]');
  });

  test('get none of our secrets', async () => {
    setEnvironment({ MODEL_KEY: 'hunter2', WECHAT_TOKEN: 'hunter2', ORDINARY: 'kept' });
    const providers = [{ id: 'p', baseUrl: 'http://127.0.0.1:1/v1', apiKeyEnv: 'MODEL_KEY', models: [{ id: 'm' }] }];
    const p = await project({ settings: { providers }, ...fullAuto });
    const command = 'echo "$MODEL_KEY$WECHAT_TOKEN$ELECTRON_RUN_AS_NODE$ORDINARY"';
    expect(await p.text('run_command', { command })).toBe('kept\n[exit code 0]');
  });

  test('end with their whole tree on /stop', async () => {
    const p = await project(fullAuto);
    const result = p.call('run_command', { command: TREE });
    const living = await treeIn(p);
    p.stop.abort(new Error('stopped'));
    await expect(result).rejects.toThrow('stopped');
    await expect.poll(living).toBe(0);
  });

  test('end at the time limit, with their output so far', async () => {
    const p = await project(fullAuto);
    const result = p.text('run_command', { command: TREE });
    const living = await treeIn(p);
    await p.clock.advance(300_000);
    expect(await result).toMatch(/^started\n[^]*time limit of 300 s]$/);
    await expect.poll(living).toBe(0);
  });

  test('end when the extension host is killed', async () => {
    const p = await project();
    const host = spawn(process.execPath, [join(import.meta.dirname, 'host.child.ts'), p.folder, TREE]);
    onTestFinished(() => void host.kill('SIGKILL'));
    const living = await treeIn(p);
    host.kill('SIGKILL');
    await expect.poll(living).toBe(0);
  });

  test('do not wait for a job left in the background', async () => {
    expect(await (await project(fullAuto)).text('run_command', { command: 'sleep 60 &' })).toBe('[exit code 0]');
  });
});

test('on Windows the line goes to cmd.exe whole, which also starts .cmd files', () => {
  expect(shellFor('"my tool.cmd" a && b', 'win32').args).toEqual(['/d', '/s', '/c', '""my tool.cmd" a && b"']);
  expect(() => shellFor('a\nb', 'win32')).toThrow('only the first line');
});

test.runIf(process.platform === 'linux')("a confined chat's commands see only its folder", async () => {
  setEnvironment({ ORDINARY: 'private' });
  const server = createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const connect = `echo > /dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`;
  expect(await (await project(fullAuto)).text('run_command', { command: connect })).toBe('[exit code 0]');

  const p = await project({ files: { '../outside.txt': 'private' }, confined: true });
  const run = (command: string) => p.text('run_command', { command });
  expect(await run('echo mine > a; cat a')).toBe('mine\n[exit code 0]');
  expect(await run('cat ../outside.txt')).toContain('No such file');
  expect(await run('env')).not.toContain('private');
  expect(await run(connect)).toContain('exit code 1');
  await run('echo x > ../outside.txt; ln -s ../outside.txt link');
  expect(await p.text('read_file', { path: 'link' })).toContain('its own folder');
  expect([p.read('a'), p.read('../outside.txt'), p.user.asked]).toEqual(['mine\n', 'private', []]);
});
