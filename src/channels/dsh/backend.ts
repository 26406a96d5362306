import type { Attachment, ChannelSink, FoundChat, OutboundContent, Recipient, SendOutcome } from '../channel.ts';
import { type Backend, type ChannelParts, outcomeOfFailure } from '../optional/backend.ts';
import { saveDownload } from '../optional/files.ts';
import { DshApi, RefusalError } from './api.ts';
import { Directory } from './directory.ts';
import { Intake } from './intake.ts';
import { fileAddress } from './messages.ts';
import { Receiver } from './receiver.ts';

/** Refusals that are about the moment or the address, not about the message. */
const PASSING_CODES: unknown[] = [301, 302, 307, 308, 401, 408, 429];

/** A bot on a DSH Chat server. */
export class DshBackend implements Backend {
  readonly #api: DshApi;
  readonly #directory: Directory;
  readonly #intake: Intake;
  readonly #receiver: Receiver;

  constructor(parts: ChannelParts) {
    this.#api = new DshApi(parts);
    this.#directory = new Directory(this.#api, parts.clock);
    this.#intake = new Intake(this.#directory, parts);
    this.#receiver = new Receiver(this.#api, this.#directory, this.#intake, parts);
  }

  receive(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    return this.#receiver.run(sink, signal);
  }

  async send(to: Recipient, content: OutboundContent, signal: AbortSignal): Promise<SendOutcome> {
    if (content.kind !== 'text') return { outcome: 'rejected', cause: 'DSH Chat takes only text' };
    const convId = to.replyContext ?? (await this.#chats(signal)).find(({ chatId }) => chatId === to.chatId)?.convId;
    if (convId === undefined) return { outcome: 'rejected', cause: 'DSH Chat has no such conversation' };
    const { text, mention } = content;
    this.#intake.noteSend(convId, text);
    try {
      await this.#api.call('/messages/send', signal, { convId, type: 'text', text, mentions: mention && [mention.id] });
      return { outcome: 'sent' };
    } catch (error) {
      const isFinal = error instanceof RefusalError && !PASSING_CODES.includes(error.code);
      return isFinal ? { outcome: 'rejected', cause: error.message } : outcomeOfFailure(error);
    }
  }

  async download({ locator }: Attachment, path: string, signal: AbortSignal): Promise<void> {
    const response = await this.#api.openFile(fileAddress(locator, this.#api.address('/')), signal);
    await saveDownload(path, () => response.body).finally(() => response.discard());
  }

  async searchChats(query: string, signal: AbortSignal): Promise<FoundChat[]> {
    return (await this.#chats(signal))
      .filter(({ chatId, name }) => `${chatId} ${name}`.toLowerCase().includes(query.toLowerCase()))
      .map(({ chatId, isGroup, name }) => ({ chatId, isGroup, name }));
  }

  async #chats(signal: AbortSignal): ReturnType<Directory['chats']> {
    return this.#directory.chats((await this.#api.login(signal)).ownId, signal);
  }
}
