import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { McpError } from '@modelcontextprotocol/sdk/types.js';
import { SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { asText, type Fields } from '../ilink/wire.ts';
import { type ChannelParts, NotDoneError } from '../optional/backend.ts';
import { asRows, parseFields } from '../optional/json.ts';
import { untilFirstEnds } from '../optional/tasks.ts';
import { findToken } from './token.ts';

/** On top of the time that a send is allowed to wait. */
const CALL_TIMEOUT_MS = 30 * SECOND_MS;
/** Past the slowest call, a voice send. It ends a request whose caller has given up. */
const REQUEST_TIMEOUT_MS = 100 * SECOND_MS;
/** A page with its pictures in base64. */
const MAX_REPLY_BYTES = 64 * 1024 * 1024;

export interface ToolResult {
  payload: Fields;
  /** In base64, in the order of their blocks. */
  images: string[];
}

/** The server was reached, and could not do this one thing. */
export class ToolError extends Error {
  readonly status: string | undefined;

  constructor(tool: string, { status, message }: Fields) {
    super(`${tool} failed: ${asText(message) ?? asText(status) ?? 'its answer is incomplete'}`);
    this.status = asText(status);
  }
}

/** wechat-ai's tools, over a session that is opened on demand. */
export class Mcp {
  readonly #parts: ChannelParts;
  readonly #url: URL;
  #session?: Promise<Client>;

  constructor(parts: ChannelParts) {
    this.#parts = parts;
    this.#url = new URL(parts.settings.get('channels.wechatAi.url'));
  }

  /** A missing list is a failure, not an empty list. */
  async list(tool: string, args: Fields, field: string, signal: AbortSignal): Promise<Fields[]> {
    const { payload } = await this.call(tool, args, signal);
    if (!Array.isArray(payload[field])) throw new ToolError(tool, payload);
    return asRows(payload[field]);
  }

  async call(tool: string, args: Fields, signal: AbortSignal): Promise<ToolResult> {
    const blocks = await this.#attempt(tool, args, signal).catch((error: unknown) => {
      // The one failure that proves the tool did not run, so even a send may be repeated.
      if (!isExpiredSession(error)) throw error;
      return this.#attempt(tool, args, signal);
    });
    const text = asText(blocks.find(({ type }) => type === 'text')?.text) ?? '';
    const payload = parseFields(text);
    if (!payload) throw new ToolError(tool, { message: text.slice(0, 200) });
    return { payload, images: blocks.filter(({ type }) => type === 'image').map(({ data }) => asText(data) ?? '') };
  }

  async #attempt(name: string, args: Fields, signal: AbortSignal): Promise<Fields[]> {
    if (signal.aborted) throw new NotDoneError(`${name} was cancelled`);
    const session = (this.#session ??= this.#connect());
    const timeoutMs = CALL_TIMEOUT_MS + Number(args.wait_seconds ?? 0) * SECOND_MS;
    let asked = false;
    let blocks: Fields[] | undefined;
    const ask = async (ended: AbortSignal): Promise<void> => {
      const client = await session;
      ended.throwIfAborted();
      asked = true;
      blocks = asRows((await client.callTool({ name, arguments: args }, undefined, { timeout: timeoutMs })).content);
    };
    try {
      // The SDK would answer an abort with a request of its own, so the call is left behind instead.
      await untilFirstEnds(signal, (ended) => Promise.race([ask(ended), sleep(this.#parts.clock, timeoutMs, ended)]));
      if (!blocks) throw new (asked ? Error : NotDoneError)(`${name} got no answer in time`);
      return blocks;
    } catch (error) {
      if (this.#session === session) this.#session = undefined;
      throw error;
    }
  }

  async #connect(): Promise<Client> {
    const client = new Client({ name: 'wechat-bridge', version: this.#parts.version });
    try {
      const token = await findToken(this.#parts);
      const fetch = (_url: unknown, init?: RequestInit): Promise<Response> => this.#fetch(token, init);
      await client.connect(new StreamableHTTPClientTransport(this.#url, { fetch }), { timeout: CALL_TIMEOUT_MS });
      return client;
    } catch (error) {
      throw new NotDoneError(describeError(error));
    }
  }

  /** Goes through our own HTTP, for the user's proxy and certificates, and to the configured address only. */
  async #fetch(token: string, init: RequestInit = {}): Promise<Response> {
    // The server pushes nothing, so the SDK's offer to listen is declined here.
    if (init.method !== 'POST') return new Response(null, { status: 405 });
    const response = await this.#parts.http.request(this.#url, {
      method: 'POST',
      headers: { ...Object.fromEntries(new Headers(init.headers)), authorization: `Bearer ${token}` },
      body: asText(init.body),
      timeoutMs: REQUEST_TIMEOUT_MS,
    });
    const { status } = response;
    const text = await response.text(MAX_REPLY_BYTES);
    if (status === 401 || status === 403) throw new NotDoneError('The token was refused. Run "WeChat: Set Up Channel"');
    if (status >= 300 && status < 400) throw new NotDoneError('The address redirects. Enter the final one');
    const headers = ['content-type', 'mcp-session-id'].map((name) => [name, asText(response.headers[name]) ?? '']);
    return new Response(text || null, { status, statusText: `HTTP ${status}`, headers });
  }
}

function isExpiredSession(error: unknown): boolean {
  if (error instanceof StreamableHTTPError && error.code !== 400) return error.code === 404;
  return (error instanceof StreamableHTTPError || error instanceof McpError) && /session/i.test(error.message);
}
