import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import type { Bubble, Phone } from '../simulators/ilink/phone.ts';
import type { IlinkSimulator } from '../simulators/ilink/simulator.ts';
import { serveLoopback, type Exchange, type Loopback } from '../simulators/loopback.ts';

const POLICY = "default-src 'self'; style-src 'unsafe-inline'; img-src 'self' data:";

/** Serves a web page that plays `phone`. The address holds a secret, since whoever has the page drives the agent. */
export async function servePhonePage(sim: IlinkSimulator, phone: Phone): Promise<Loopback> {
  const root = `/${randomUUID()}/`;
  const html = await readFile(new URL('phone-page.html', import.meta.url));
  const script = await readFile(new URL('phone-page.browser.js', import.meta.url));
  /** Each open page, with the number of bubbles it has been sent. */
  const pages = new Map<ServerResponse, number>();

  const publish = () => {
    const lastStatus = sim.log.findLast(({ endpoint, reply }) => endpoint === 'get_qrcode_status' && reply)?.reply;
    const pin = lastStatus?.includes('need_verifycode') ? phone.pin : undefined;
    const state = { bound: !!phone.credentials, pin, typing: phone.typing, sendsLeft: phone.sendsLeft };
    for (const [page, from] of pages) {
      page.write(`data: ${JSON.stringify({ ...state, from, bubbles: phone.chat.slice(from).map(withoutBytes) })}\n\n`);
      pages.set(page, phone.chat.length);
    }
  };

  const act = async (action: string, { request, url, body }: Exchange) => {
    const quote = phone.chat.find(({ id }) => id === url.searchParams.get('quote'));
    if (action === 'scan') await phone.scan(undefined, { pin: true });
    else if (action === 'text') phone.send(body.toString(), { quote });
    else if (/^image\/(png|jpeg|gif|webp)$/.test(request.headers['content-type'] ?? '')) phone.sendImage(body);
    else phone.sendFile(url.searchParams.get('name') ?? 'file', body);
  };

  const server = await serveLoopback(async (exchange) => {
    const { request, response, url, hungUp } = exchange;
    const route = url.pathname.startsWith(root) ? url.pathname.slice(root.length) : undefined;
    const send = (status: number, type: string, body: Uint8Array | string) => {
      const guards = { 'content-security-policy': POLICY, 'x-content-type-options': 'nosniff' };
      response.writeHead(status, { 'content-type': type, ...guards }).end(body);
    };
    if (route === '') return send(200, 'text/html; charset=utf-8', html);
    if (route === 'script.js') return send(200, 'text/javascript', script);
    if (route === 'events') {
      pages.set(response.writeHead(200, { 'content-type': 'text/event-stream' }), 0);
      hungUp.addEventListener('abort', () => pages.delete(response));
      return publish();
    }
    if (request.method === 'POST' && (route === 'scan' || route === 'text' || route === 'file')) {
      return act(route, exchange).then(
        () => send(200, 'text/plain', ''),
        (error: Error) => send(409, 'text/plain; charset=utf-8', error.message),
      );
    }
    const bytes = phone.chat.find(({ id }) => route === `media/${id}`)?.bytes;
    return bytes ? send(200, 'application/octet-stream', bytes) : send(404, 'text/plain', 'Not found');
  });

  sim.on('reply', publish);
  phone.on('bubble', publish);
  return {
    url: server.url + root,
    close() {
      sim.off('reply', publish);
      phone.off('bubble', publish);
      return server.close();
    },
  };
}

function withoutBytes({ bytes, ...bubble }: Bubble) {
  return { ...bubble, size: bytes?.length };
}
