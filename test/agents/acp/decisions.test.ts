import { statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { reverted } from '../../../src/agents/acp/edits.ts';
import { findProgram } from '../../../src/agents/acp/find-program.ts';
import { listenPrivately } from '../../../src/agents/acp/private-socket.ts';
import { actionsOf, callsBridgeTool, merged, type Step } from '../../../src/agents/acp/step.ts';
import { tempFolder } from '../../support/basics.ts';

const step = (fields: Partial<Step>): Step => ({ toolCallId: '1', ...fields });

test.each<[Partial<Step>, object[]]>([
  [{ kind: 'execute', rawInput: { command: ['sh', '-c', 'a; b'] } }, [{ kind: 'command', command: 'sh -c "a; b"' }]],
  [{ kind: 'execute', title: 'git status' }, [{ kind: 'external' }]],
  [{ kind: 'edit' }, [{ kind: 'external' }]],
  [{ kind: 'move', locations: [{ path: 'a' }, { path: '../b' }] }, [{ path: 'a' }, { kind: 'write', path: '../b' }]],
  [{ kind: 'read', rawInput: { file_path: '.env' } }, [{ kind: 'read', path: '.env' }]],
  [{ kind: 'search', rawInput: { pattern: 'x' } }, [{ kind: 'read', path: '.' }]],
  [{ kind: 'search', rawInput: { query: 'on the web' } }, [{ kind: 'external', input: '{"query":"on the web"}' }]],
  [{ kind: 'fetch', rawInput: { url: 'https://example.com' } }, [{ kind: 'fetch', url: 'https://example.com' }]],
])('the policy is asked about %j as %j', (fields, actions) => {
  expect(actionsOf(step(fields), 'agent', 'en')).toMatchObject(actions);
});

test('a bare request keeps what was announced', () => {
  const announced = step({ kind: 'edit', locations: [{ path: 'a' }] });
  expect(merged(announced, step({ kind: 'other', locations: [], title: null }))).toMatchObject(announced);
});

test("a command that is titled like one of the bridge's tools is still a command", () => {
  const title = 'wechat_bridge_send_file';
  expect(callsBridgeTool(step({ title, kind: 'other' }), ['send_file'])).toBe(true);
  expect(callsBridgeTool(step({ title, kind: 'execute' }), ['send_file'])).toBe(false);
});

test.each([
  ['a\nnew\nc', 'old', 'new', Buffer.from('a\nold\nc')],
  ['new', null, 'new', null],
  ['new new', 'old', 'new', undefined],
  ['changed since', 'old', 'new', undefined],
  ['more than new', null, 'new', undefined],
])('%j, after %j became %j, is reverted only when that is certain', (now, oldText, newText, earlier) => {
  expect(reverted(Buffer.from(now), [{ path: 'a', oldText, newText }])).toEqual(earlier);
});

test('on Windows the .cmd file is found, and not the shell script beside it', async () => {
  const folder = tempFolder();
  for (const name of ['agent', 'agent.cmd']) writeFileSync(join(folder, name), '', { mode: 0o755 });
  expect(await findProgram('agent', folder, 'win32')).toBe(join(folder, 'agent.cmd'));
  expect(await findProgram(join(folder, 'agent'), '', 'win32')).toBe(join(folder, 'agent.cmd'));
  expect(await findProgram('other', folder, 'win32')).toBeUndefined();
});

test.skipIf(process.platform === 'win32')(
  'the socket is closed to other users, and leaves nothing behind',
  async () => {
    const socket = await listenPrivately(() => {});
    expect(statSync(dirname(socket.path)).mode & 0o777).toBe(0o700);
    await socket.close();
    expect(statSync(dirname(socket.path), { throwIfNoEntry: false })).toBeUndefined();
  },
);
