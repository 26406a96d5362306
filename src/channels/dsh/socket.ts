import { on } from 'node:events';
import { every, SECOND_MS } from '../../base/clock.ts';
import { Connections } from '../../net/connections.ts';
import { chooseRoute } from '../../net/proxy.ts';
import { systemNetwork } from '../../net/public-network.ts';
import { asText, type Fields } from '../ilink/wire.ts';
import type { ChannelParts } from '../optional/backend.ts';
import { parseFields } from '../optional/json.ts';

const PING_MS = 30 * SECOND_MS;
/** Pings that may go unanswered, or periods that the greeting may take. */
const PATIENCE = 2;
/** As much as a reply over HTTP may have. A catch-up comes as one frame. */
const MAX_FRAME_CHARS = 16 * 1024 * 1024;

/** The frames of one WebSocket. It ends by throwing, when the socket closes, falls silent or is aborted. */
export async function* frames(url: URL, parts: ChannelParts, signal: AbortSignal): AsyncGenerator<Fields> {
  const { WebSocket } = await import('undici');
  const connections = new Connections(systemNetwork);
  const dispatcher = await connections.pool(url, chooseRoute(url, parts.proxy(), process.env));
  const socket = new WebSocket(url.href.replace(/^http/, 'ws'), { dispatcher });
  // A dead peer never completes the closing handshake, so the end is marked in the queue of messages.
  const end = (): boolean => socket.dispatchEvent(new Event('message'));
  socket.addEventListener('close', end);
  let unanswered = 0;
  let isReady = false;
  const pings = every(parts.clock, PING_MS, () => {
    if (++unanswered > PATIENCE) end();
    else if (isReady) socket.send('{"type":"ping"}');
  });
  try {
    for await (const [event] of on(socket, 'message', { signal }) as AsyncIterable<[{ data?: unknown }]>) {
      // The socket's own errors are left out, since its address holds the token.
      if (event.data === undefined) throw new Error(`The WebSocket ${isReady ? 'was lost' : 'could not be opened'}`);
      const text = asText(event.data) ?? '';
      if (text.length > MAX_FRAME_CHARS) throw new Error('The WebSocket sent a frame of over 16 MB');
      const frame = parseFields(text) ?? {};
      isReady ||= frame.type === 'ready';
      if (frame.type === 'pong' || frame.type === 'ready') unanswered = 0;
      yield frame;
    }
  } finally {
    pings[Symbol.dispose]();
    socket.close();
    await connections.close();
  }
}
