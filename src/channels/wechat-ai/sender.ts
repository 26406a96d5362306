import { readFile, stat } from 'node:fs/promises';
import { type Clock, SECOND_MS, sleep } from '../../base/clock.ts';
import type { OutboundContent, SendOutcome } from '../channel.ts';
import { asFields, asText, type Fields } from '../ilink/wire.ts';
import { outcomeOfFailure } from '../optional/backend.ts';
import { bareName } from '../optional/files.ts';
import { isChatroom } from '../optional/wechat.ts';
import type { Mcp } from './mcp.ts';
import type { People } from './people.ts';

const MAX_FILE_BYTES = 10 * 1024 * 1024;
const TEXT_WAIT_SECONDS = 20;
/** The most that the server allows. A voice bubble is recorded in real time. */
const MEDIA_WAIT_SECONDS = 60;
const RESULT_CHECKS = 3;
const RESULT_CHECK_MS = 2 * SECOND_MS;
const REMEMBERED_SENDS = 100;

type Media = Exclude<OutboundContent, { kind: 'text' }>;

/** Sends through the server's queue, which works the WeChat window. Nothing that entered the queue is sent again. */
export class Sender {
  readonly #mcp: Mcp;
  readonly #people: People;
  readonly #clock: Clock;
  #recent: { chatId: string; text: string }[] = [];

  constructor(mcp: Mcp, people: People, clock: Clock) {
    this.#mcp = mcp;
    this.#people = people;
    this.#clock = clock;
  }

  /** For rows without a sender. An @ puts a name before the text. */
  isEcho(chatId: string, text: unknown): boolean {
    return this.#recent.some((sent) => sent.chatId === chatId && asText(text)?.endsWith(sent.text));
  }

  async send(chatId: string, content: OutboundContent, signal: AbortSignal): Promise<SendOutcome> {
    if (content.kind !== 'text') return this.#sendMedia(chatId, content, signal);
    const { text, mention } = content;
    const name = mention && isChatroom(chatId) ? await this.#people.atName(chatId, mention, signal) : undefined;
    this.#recent = [...this.#recent.slice(1 - REMEMBERED_SENDS), { chatId, text }];
    const args = { recipient_name: chatId, message: text, at_user_name: name, wait_seconds: TEXT_WAIT_SECONDS };
    return this.#queue('send_text_msg', args, signal);
  }

  async #sendMedia(chatId: string, { kind, path, name }: Media, signal: AbortSignal): Promise<SendOutcome> {
    const { size } = await stat(path);
    if (size === 0 || size > MAX_FILE_BYTES) return { outcome: 'rejected', cause: 'It is empty, or over 10 MB' };
    const base64 = await readFile(path, 'base64');
    const queue = (tool: string, args: Fields): Promise<SendOutcome> =>
      this.#queue(tool, { recipient_name: chatId, wait_seconds: MEDIA_WAIT_SECONDS, ...args }, signal);
    let native: SendOutcome | undefined;
    if (kind === 'image') native = await queue('send_image_msg', { image_base64: base64, file_name: bareName(name) });
    if (kind === 'voice') native = await queue('send_voice_msg', { audio_base64: base64 });
    // A format or length that cannot be a bubble was not queued, and can still go as a file.
    if (native && native.outcome !== 'rejected') return native;
    return queue('send_file_msg', { file_base64: base64, file_name: bareName(name) });
  }

  async #queue(tool: string, args: Fields, signal: AbortSignal): Promise<SendOutcome> {
    try {
      const { payload } = await this.#mcp.call(tool, args, signal);
      const cause = `wechat-ai: ${asText(payload.message) ?? asText(payload.status) ?? 'no status'}`;
      switch (payload.status) {
        case 'executed':
          return { outcome: 'sent' };
        case 'queued':
        case 'timeout':
          return await this.#awaitResult(payload.action_id, signal);
        case 'blocked':
          return {
            outcome: 'unavailable',
            cause: 'wechat-ai may not send. Set WECHAT_AI_MCP_WRITE_ENABLED=true there',
          };
        case 'unavailable':
          return { outcome: 'unavailable', cause };
        case 'not_found':
        case 'invalid_request':
        case 'confirmation_required':
        case 'dry_run':
          return { outcome: 'rejected', cause };
        default:
          return { outcome: 'unknown', cause };
      }
    } catch (error) {
      return outcomeOfFailure(error);
    }
  }

  /** Never throws, since a failure here says nothing about the send. */
  async #awaitResult(actionId: unknown, signal: AbortSignal): Promise<SendOutcome> {
    for (let checks = 0; checks < RESULT_CHECKS && !signal.aborted; checks++) {
      await sleep(this.#clock, RESULT_CHECK_MS, signal);
      const later = await this.#mcp.call('get_rpa_result', { action_id: actionId }, signal).catch(() => undefined);
      if (later?.payload.status === 'executed' || asFields(later?.payload.result)?.ok === true)
        return { outcome: 'sent' };
    }
    return { outcome: 'unconfirmed' };
  }
}
