import { createParser } from 'eventsource-parser';
import { asFields, asText, type Fields } from '../ilink/wire.ts';
import { type ChannelParts, NotDoneError } from '../optional/backend.ts';
import { parseFields } from '../optional/json.ts';

const PROTOCOL_VERSION = '2025-03-26';
/** A page with its pictures in base64. */
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
/** A reply is one event of three lines, perhaps after a few notices. */
const MAX_EVENT_LINES = 1000;

/** The one failure that proves a tool did not run, so even a send may be repeated. */
export class ExpiredSessionError extends Error {}

/**
 * The three requests of MCP over HTTP that wechat-ai needs. The official SDK blocks the event loop for over 100 ms
 * while it loads, and this server neither pushes nor asks anything.
 */
export class McpSession {
  readonly #parts: ChannelParts;
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  #lastId = 0;

  constructor(parts: ChannelParts, url: URL, token: string) {
    this.#parts = parts;
    this.#url = url;
    this.#headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
  }

  async open(timeoutMs: number): Promise<void> {
    const clientInfo = { name: 'wechat-bridge', version: this.#parts.version };
    const offer = { protocolVersion: PROTOCOL_VERSION, capabilities: {}, clientInfo };
    const { protocolVersion } = await this.request('initialize', offer, timeoutMs);
    this.#headers['mcp-protocol-version'] = asText(protocolVersion) ?? PROTOCOL_VERSION;
    await this.#post({ method: 'notifications/initialized' }, timeoutMs);
  }

  async request(method: string, params: Fields, timeoutMs: number): Promise<Fields> {
    const id = ++this.#lastId;
    const replies = await this.#post({ id, method, params }, timeoutMs);
    const result = asFields(replies.find((reply) => reply.id === id && 'result' in reply)?.result);
    if (!result) throw new Error('The answer is not MCP. Check wechat.channels.wechatAi.url');
    return result;
  }

  async #post(message: Fields, timeoutMs: number): Promise<Fields[]> {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    const response = await this.#parts.http.request(this.#url, {
      method: 'POST',
      headers: this.#headers,
      body,
      timeoutMs,
    });
    const { status, headers } = response;
    const replies = messagesIn(await response.text(MAX_REPLY_BYTES), asText(headers['content-type']) ?? '');
    const failure = failureOf(status, replies);
    if (failure) throw failure;
    const sessionId = asText(headers['mcp-session-id']);
    if (sessionId) this.#headers['mcp-session-id'] = sessionId;
    return replies;
  }
}

/** The JSON-RPC messages of a body, which is one message or a stream of events. */
export function messagesIn(body: string, contentType: string): Fields[] {
  const texts: string[] = [];
  if (contentType.includes('text/event-stream')) {
    const lines = body.split(/\r\n?|\n/, MAX_EVENT_LINES + 1);
    if (lines.length > MAX_EVENT_LINES) throw new Error(`The answer has over ${MAX_EVENT_LINES} lines`);
    const parser = createParser({ onEvent: ({ data }) => texts.push(data) });
    for (const line of [...lines, '']) parser.feed(`${line}\n`);
  } else {
    texts.push(body);
  }
  return texts.map(parseFields).filter((message) => message !== undefined);
}

function failureOf(status: number, replies: Fields[]): Error | undefined {
  if (status === 401 || status === 403) return new NotDoneError('The token was refused. Run "WeChat: Set Up Channel"');
  if (status >= 300 && status < 400) return new NotDoneError('The address redirects. Enter the final one');
  const error = replies.map((reply) => asFields(reply.error)).find(Boolean);
  if (!error && status < 300) return undefined;
  const cause = asText(error?.message)?.slice(0, 200) ?? `HTTP ${status}`;
  const isExpired = status === 404 || (status <= 400 && /session/i.test(cause));
  return isExpired ? new ExpiredSessionError(cause) : new Error(cause);
}
