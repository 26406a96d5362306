import { SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { asText, type Fields } from '../ilink/wire.ts';
import { type ChannelParts, NotDoneError } from '../optional/backend.ts';
import { asRows, parseFields } from '../optional/json.ts';
import { untilFirstEnds } from '../optional/tasks.ts';
import { ExpiredSessionError, McpSession } from './mcp-session.ts';
import { findToken } from './token.ts';

/** On top of the time that a send is allowed to wait. */
const CALL_TIMEOUT_MS = 30 * SECOND_MS;
/** Past the slowest call, a voice send. It ends a request whose caller has given up. */
const REQUEST_TIMEOUT_MS = 100 * SECOND_MS;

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
  #session?: Promise<McpSession>;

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
      if (!(error instanceof ExpiredSessionError)) throw error;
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
      const opened = await session;
      ended.throwIfAborted();
      asked = true;
      blocks = asRows((await opened.request('tools/call', { name, arguments: args }, REQUEST_TIMEOUT_MS)).content);
    };
    try {
      // Other calls may be waiting for the same handshake, so it is left behind rather than aborted.
      await untilFirstEnds(signal, (ended) => Promise.race([ask(ended), sleep(this.#parts.clock, timeoutMs, ended)]));
      if (!blocks) throw new (asked ? Error : NotDoneError)(`${name} got no answer in time`);
      return blocks;
    } catch (error) {
      if (this.#session === session) this.#session = undefined;
      throw error;
    }
  }

  async #connect(): Promise<McpSession> {
    try {
      const session = new McpSession(this.#parts, this.#url, await findToken(this.#parts));
      await session.open(REQUEST_TIMEOUT_MS);
      return session;
    } catch (error) {
      throw new NotDoneError(describeError(error));
    }
  }
}
