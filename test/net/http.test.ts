import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward, type RequestListener } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect, createServer as createTcpServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { describeError } from '../../src/base/errors.ts';
import { Http, type HttpOptions } from '../../src/net/http.ts';
import type { Environment, ProxySettings } from '../../src/net/proxy.ts';
import { TestClock } from '../support/clock.ts';

const PEM_PATH = join(import.meta.dirname, 'loopback.pem');
const PEM = readFileSync(PEM_PATH);
const hello: RequestListener = (_request, response) => response.end('hello');

async function listen(server: Server, protocol = 'http') {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => socket.destroy())));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { url: `${protocol}://127.0.0.1:${(server.address() as AddressInfo).port}`, sockets };
}

const serve = (listener: RequestListener) => listen(createServer(listener));
const serveSecurely = () => listen(createSecureServer({ key: PEM, cert: PEM }, hello), 'https');

async function startProxy({ refuse = false } = {}) {
  const seen: { method?: string; login?: string }[] = [];
  const server = createServer((request, response) => {
    seen.push({ method: request.method, login: request.headers['proxy-authorization'] });
    request.pipe(forward(request.url!, { method: request.method, agent: false }, (reply) => reply.pipe(response)));
  });
  server.on('connect', (request, socket) => {
    seen.push({ method: request.method, login: request.headers['proxy-authorization'] });
    if (refuse) return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const target = connect(Number(request.url!.split(':')[1]), '127.0.0.1').on('error', () => socket.destroy());
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(target).pipe(socket);
  });
  return { ...(await listen(server)), seen };
}

function client(settings: ProxySettings = {}, env: Environment = {}, options: HttpOptions = {}) {
  const http = new Http(() => settings, env, options);
  onTestFinished(() => http.close());
  return http;
}

test('streams both ways, keeps connections alive and leaves no timer', async () => {
  const clock = new TestClock();
  const { url, sockets } = await serve((request, response) => request.pipe(response.writeHead(418)));
  const http = client({}, {}, { clock });
  for (let count = 0; count < 6; count++) {
    const response = await http.request(url, { method: 'POST', body: Readable.from(['你', '好']), timeoutMs: 60_000 });
    expect([response.status, await response.text()]).toEqual([418, '你好']);
  }
  expect(sockets.length).toBeLessThanOrEqual(2);
  await expect.poll(() => clock.pendingTimers).toBe(0);
});

test('the timeout covers the body', async () => {
  const clock = new TestClock();
  const { url } = await serve((_request, response) => response.write('{'));
  const response = await client({}, {}, { clock }).request(url, { timeoutMs: 60_000 });
  await clock.advance(60_000);
  await expect(response.text()).rejects.toMatchObject({ failure: 'timeout', mayHaveArrived: true });
});

test('the timeout covers a handshake that hangs, when nothing has been sent', async () => {
  const { url } = await listen(createTcpServer(), 'https');
  await expect(client().request(url, { timeoutMs: 500 })).rejects.toMatchObject({
    failure: 'timeout',
    mayHaveArrived: false,
  });
});

test('a reset leaves the outcome open, a refused connection does not, and neither shows the path', async () => {
  const server = createServer((request) => request.socket.destroy());
  const { url } = await listen(server);
  for (const mayHaveArrived of [true, false]) {
    const error: unknown = await client()
      .request(`${url}/secret?key=secret`)
      .catch((caught: unknown) => caught);
    expect(error).toMatchObject({ failure: 'network', mayHaveArrived });
    expect(describeError(error)).not.toContain('secret');
    server.close();
  }
});

test('a signal, close() and leaving the loop each end a reply in flight', async () => {
  const { url, sockets } = await serve((_request, response) => response.write('a'));
  const [http, cancelled] = [client(), new AbortController()];
  for await (const chunk of (await http.request(url)).body) if (chunk.length > 0) break;
  await expect.poll(() => sockets[0]?.destroyed).toBe(true);
  const [first, second] = [await http.request(url, { signal: cancelled.signal }), await http.request(url)];
  cancelled.abort();
  await expect(first.text()).rejects.toMatchObject({ failure: 'aborted' });
  await http.close();
  await expect(second.text()).rejects.toMatchObject({ failure: 'aborted' });
  await expect(http.request(url)).rejects.toMatchObject({ failure: 'aborted', mayHaveArrived: false });
});

test('text has a size limit', async () => {
  const response = await client().request((await serve(hello)).url);
  await expect(response.text(4)).rejects.toMatchObject({ failure: 'too-large' });
});

test('uses the proxy with its login, follows changed settings, and goes around it when told', async () => {
  const [{ url }, proxy] = [await serve(hello), await startProxy()];
  const settings: ProxySettings = { proxy: proxy.url.replace('//', '//me:p%40ss@') };
  const http = client(settings, {}, { proxyLoopback: true });
  expect(await (await http.request(url)).text()).toBe('hello');
  await (await http.request(url, { direct: true })).text();
  await (await client(settings).request(url)).text();
  settings.noProxy = ['127.0.0.1'];
  await (await http.request(url)).text();
  expect(proxy.seen).toEqual([{ method: 'GET', login: `Basic ${btoa('me:p@ss')}` }]);
});

test('tunnels HTTPS; proxyStrictSSL relaxes the check behind the proxy only', async () => {
  const [{ url }, proxy] = [await serveSecurely(), await startProxy()];
  const settings: ProxySettings = {};
  const http = client(settings, { HTTPS_PROXY: proxy.url }, { proxyLoopback: true });
  const untrusted = { mayHaveArrived: false, cause: { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' } };
  await expect(http.request(url)).rejects.toMatchObject(untrusted);
  settings.proxyStrictSSL = false;
  expect(await (await http.request(url)).text()).toBe('hello');
  await expect(http.request(url, { direct: true })).rejects.toMatchObject(untrusted);
  expect(proxy.seen.map(({ method }) => method)).toEqual(['CONNECT', 'CONNECT']);
});

test('a proxy that refuses or is mistyped is named as the cause, without its password', async () => {
  const [{ url }, proxy] = [await serveSecurely(), await startProxy({ refuse: true })];
  for (const [address, cause] of [
    [proxy.url.replace('//', '//me:secret@'), '407'],
    ['http://me:secret@127.0.0.1:port', 'http.proxy'],
  ]) {
    const http = client({ proxy: address }, {}, { proxyLoopback: true });
    const error: unknown = await http.request(url).catch((caught: unknown) => caught);
    expect(error).toMatchObject({ mayHaveArrived: false });
    expect(describeError(error)).toContain(cause);
    expect(describeError(error)).not.toContain('secret');
  }
});

// Only on Linux can a variable stand in for the system's store.
test.runIf(process.platform === 'linux')('trusts the certificates of the system', async () => {
  const { url } = await serveSecurely();
  const script = `import(${JSON.stringify(new URL('../../src/net/http.ts', import.meta.url))}).then(async ({ Http }) => {
    const http = new Http(() => ({}), {});
    console.log(await (await http.request('${url}')).text());
    await http.close();
  })`;
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', script], { env: { SSL_CERT_FILE: PEM_PATH } });
  expect(stdout.trim()).toBe('hello');
});
