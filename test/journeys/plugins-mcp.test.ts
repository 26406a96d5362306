import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { parseObject, serveLoopback } from '../simulators/loopback.ts';
import { sampleServer } from '../tools/mcp-server.ts';
import { startToolWorld } from './plugins-support.ts';

const stdio = { command: process.execPath, args: [join(import.meta.dirname, '../tools/mcp-server.ts')] };
const failed = (reason: string) => ({ state: 'failed', failure: expect.stringContaining(reason) });

test('a stdio server gets its key from secret storage, asks first, and ends with its entry', async () => {
  const { api, configure, becomes, use, secrets, toolNames, admitGuest } = await startToolWorld();
  configure({ mcpServers: { calc: { ...stdio, env: { SAMPLE_TOKEN: '${key}' } } } });
  await becomes('calc', failed('Set Tool Key'));
  await secrets.set('mcp.calc.key', 'hunter2-key');
  await api.plugins.restart('mcp', 'calc');
  await becomes('calc', { state: 'ready' });
  const [pid, token] = (await use('calc__about', {}, { approve: true })).split(' ');
  expect(token).toBe('***');
  expect(await toolNames((await admitGuest()).guest)).not.toContain('calc__add');

  configure({ mcpServers: {} });
  await expect
    .poll(() =>
      Promise.resolve(Number(pid))
        .then((id) => process.kill(id, 0))
        .catch(() => 'gone'),
    )
    .toBe('gone');
  expect(await toolNames()).not.toContain('calc__add');
});

test('a server that hangs or crashes says why, and the next call starts it again', async () => {
  const { api, configure, becomes, use, model } = await startToolWorld({ settings: { mcpServers: { calc: stdio } } });
  await api.projects.setMode('daily', 'full-auto');
  await becomes('calc', { state: 'ready' });
  expect(await use('calc__add', { a: 'one' })).toContain('validation');
  configure({ 'plugins.timeoutSeconds': 1 });
  expect(await use('calc__wait')).toMatch(/No answer in 1 s.*dialog/);
  configure({ 'plugins.timeoutSeconds': 60 });
  await use('calc__crash');
  await becomes('calc', failed('out of coffee'));
  expect(await use('calc__add', { a: 1, b: 2 })).toBe('3');
  expect(new Set(model.requests.map(({ body }) => JSON.stringify(body.tools))).size).toBe(1);
});

test('an HTTP server gets its header, sends pictures, changes its tools, and may lose its session', async () => {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  const server = await serveLoopback(async ({ request, response, body }) => {
    if (request.headers.authorization !== 'Bearer web-key') return void response.writeHead(401).end();
    const id = request.headers['mcp-session-id'] as string | undefined;
    if (id && !sessions.has(id)) return void response.writeHead(404).end();
    const sessionId = id ?? randomUUID();
    if (!id) {
      sessions.set(sessionId, new StreamableHTTPServerTransport({ sessionIdGenerator: () => sessionId }));
      await sampleServer().connect(sessions.get(sessionId)!);
    }
    await sessions.get(sessionId)!.handleRequest(request, response, parseObject(body.toString()));
  });
  onTestFinished(() => server.close());
  const { api, configure, becomes, view, use, secrets, model, phone } = await startToolWorld();
  await api.projects.setMode('daily', 'full-auto');
  await secrets.set('mcp.web.key', 'web-key');
  configure({ mcpServers: { web: { url: server.url, headers: { Authorization: 'Bearer ${key}' } } } });
  await becomes('web', { state: 'ready' });

  const show = (await view('web'))!.tools.find((name) => name.startsWith('web__show_picture'))!;
  await use(show, { data: model.media.image.toString('base64') });
  expect((await phone.sees(({ kind }) => kind === 'image')).bytes).toEqual(model.media.image);
  await use('web__grow');
  await becomes('web', { tools: expect.arrayContaining(['web__grown']) });
  sessions.clear();
  expect(await use('web__add', { a: 1, b: 2 })).toContain('HTTP');
  expect(await use('web__add', { a: 1, b: 2 })).toBe('3');
});

test('servers that are silent, missing or badly set up hold up no message', async () => {
  const { configure, becomes, toolNames, view, web, root } = await startToolWorld();
  web.routes['/silent'] = () => undefined;
  configure({
    mcpServers: {
      silent: { url: `${web.url}/silent` },
      missing: { command: join(root, 'no-such-program') },
      vague: {},
      leaky: { ...stdio, env: { API_KEY: 'abcdef123456' } },
      resting: { ...stdio, disabled: true },
    },
  });
  expect(await toolNames()).toContain('read_file');
  expect((await view('silent'))?.state).toBe('starting');
  await becomes('missing', failed('ENOENT'));
  await becomes('vague', failed('either a command or a url'));
  await becomes('leaky', failed('API_KEY holds a key'));
  await becomes('resting', { state: 'off' });
});
