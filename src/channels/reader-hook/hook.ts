import { createHash, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { copyFile, mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { HttpRequest } from '../../net/http.ts';
import type { OutboundContent, SendOutcome } from '../channel.ts';
import { asId, asText, type Fields } from '../ilink/wire.ts';
import { type ChannelParts, outcomeOfFailure } from '../optional/backend.ts';
import { bareName } from '../optional/files.ts';
import { parseFields } from '../optional/json.ts';
import { WECHAT_TYPES } from '../optional/wechat.ts';
import { baseType, isOwnRow, wordsOf } from './messages.ts';
import type { Reader } from './reader.ts';
import { hookToken, stagingFolder } from './workspace.ts';

const TIMEOUT_MS = 30 * SECOND_MS;
/** WeChatAgent itself looks for a sent message this often, and this long. */
const CONFIRM_INTERVAL_MS = 400;
const CONFIRM_MS = 18 * SECOND_MS;
const CONFIRM_ROWS = 30;

interface Send {
  chatId: string;
  path: string;
  body: Fields;
  /** Recognises it in the chat's history. */
  isShownBy(row: Fields): boolean;
}

/** Sends through the Hook, which only accepts a message. The proof that it left comes from the Reader. */
export class Hook {
  readonly #reader: Reader;
  readonly #parts: ChannelParts;

  constructor(reader: Reader, parts: ChannelParts) {
    this.#reader = reader;
    this.#parts = parts;
  }

  async send(chatId: string, content: OutboundContent, signal: AbortSignal): Promise<SendOutcome> {
    if (content.kind !== 'text') return this.#sendFile(chatId, content, signal);
    const isShownBy = (row: Fields): boolean => showsText(row, content.text);
    return this.#deliver({ chatId, path: '/SendTextMsg', body: { msg: content.text }, isShownBy }, signal);
  }

  async #sendFile(chatId: string, file: { path: string; name: string }, signal: AbortSignal): Promise<SendOutcome> {
    const health = await this.#call('/WeChatAgent/health', await hookToken(this.#parts), { signal });
    if (health.status !== 200) throw new Error(`The Hook answered with HTTP ${health.status}`);
    if (health.body.nativeFileSend !== true) return { outcome: 'rejected', cause: 'This Hook cannot send files' };
    const root = await stagingFolder(this.#parts.settings);
    if (!root) return { outcome: 'rejected', cause: 'Set wechat.channels.readerHook.workspace to send files' };

    const folder = join(root, randomBytes(32).toString('hex'));
    const path = join(folder, bareName(file.name));
    try {
      await mkdir(folder, { recursive: true });
      await copyFile(file.path, path);
      const md5 = createHash('md5');
      for await (const chunk of createReadStream(path, { signal })) md5.update(chunk as Buffer);
      const body = { path, md5: md5.digest('hex'), size: (await stat(path)).size };
      const isShownBy = (row: Fields): boolean => baseType(row.localType) !== WECHAT_TYPES.text;
      return await this.#deliver({ chatId, path: '/SendFileMsg', body, isShownBy }, signal);
    } finally {
      // WeChat may still hold it open, and that must not make a sent file look unsent.
      await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) =>
        this.#parts.log.warn(`reader-hook: a staged file stays behind. ${describeError(error)}`),
      );
    }
  }

  async #deliver(send: Send, signal: AbortSignal): Promise<SendOutcome> {
    const token = await hookToken(this.#parts);
    const account = (await this.#reader.status(signal)).accountDirectory.toLowerCase();
    const before = await this.#ownRows(send.chatId, signal);
    try {
      const { status, body } = await this.#call(send.path, token, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'x-wechatagent-account': account },
        body: JSON.stringify({ wxidorgid: send.chatId, ...send.body }),
        signal,
      });
      if (status !== 200 || body.ret !== 0) return outcomeOfRefusal(status, asText(body.error));
    } catch (error) {
      return outcomeOfFailure(error);
    }
    return { outcome: before && (await this.#appears(send, before, signal)) ? 'sent' : 'unconfirmed' };
  }

  async #appears(send: Send, before: Fields[], signal: AbortSignal): Promise<boolean> {
    const { clock } = this.#parts;
    const known = new Set(before.map(({ localId }) => localId));
    for (const deadline = clock.now() + CONFIRM_MS; clock.now() < deadline && !signal.aborted;) {
      const rows = await this.#ownRows(send.chatId, signal);
      if (rows?.some((row) => !known.has(row.localId) && asId(row.serverId) && send.isShownBy(row))) return true;
      await sleep(clock, CONFIRM_INTERVAL_MS, signal);
    }
    return false;
  }

  /** Undefined when the Reader cannot show the chat, which does not keep the Hook from sending to it. */
  #ownRows(chatId: string, signal: AbortSignal): Promise<Fields[] | undefined> {
    return this.#reader.history(chatId, CONFIRM_ROWS, signal).then(
      (rows) => rows.filter(isOwnRow),
      () => undefined,
    );
  }

  async #call(path: string, token: string, request: HttpRequest): Promise<{ status: number; body: Fields }> {
    const { http, settings } = this.#parts;
    const url = settings.get('channels.readerHook.hookUrl').replace(/\/+$/, '') + path;
    const headers = { ...request.headers, authorization: `Bearer ${token}` };
    const response = await http.request(url, { ...request, headers, timeoutMs: TIMEOUT_MS });
    return { status: response.status, body: parseFields(await response.text()) ?? {} };
  }
}

/** Only `fullText` is sure to be whole. */
function showsText(row: Fields, text: string): boolean {
  const shown = wordsOf(row).trim();
  if (asText(row.fullText)) return shown === text.trim();
  return shown !== '' && text.trim().startsWith(shown.replace(/(…|\.{3})$/, ''));
}

function outcomeOfRefusal(status: number, detail: string | undefined): SendOutcome {
  const cause = `The Hook answered with HTTP ${status}${detail ? ` (${detail})` : ''}`;
  if (status < 300 || status >= 500) return { outcome: 'unknown', cause };
  // A wrong token or a logged-out WeChat can be put right, and the reply should still be there then.
  return { outcome: status < 400 || [401, 409, 429].includes(status) ? 'unavailable' : 'rejected', cause };
}
