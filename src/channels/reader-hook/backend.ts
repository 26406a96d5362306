import type {
  AllowListEdit,
  Attachment,
  ChannelSink,
  FoundChat,
  OutboundContent,
  Recipient,
  SendOutcome,
} from '../channel.ts';
import type { Backend, ChannelParts } from '../optional/backend.ts';
import { chatOf, conversationIdOf } from './conversations.ts';
import { Hook } from './hook.ts';
import { Intake } from './intake.ts';
import { Media } from './media.ts';
import { Reader } from './reader.ts';
import { Stream } from './stream.ts';
import { configFile } from './workspace.ts';

/** A personal WeChat account on Windows: WeChatAgent's Reader receives, and its Hook sends. */
export class ReaderHookBackend implements Backend {
  readonly #parts: ChannelParts;
  readonly #reader: Reader;
  readonly #intake: Intake;

  constructor(parts: ChannelParts) {
    this.#parts = parts;
    this.#reader = new Reader(parts);
    this.#intake = new Intake(this.#reader, parts);
  }

  receive(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    return new Stream(this.#reader, this.#intake, this.#parts).run(sink, signal);
  }

  send({ chatId }: Recipient, content: OutboundContent, signal: AbortSignal): Promise<SendOutcome> {
    return new Hook(this.#reader, this.#parts).send(chatId, content, signal);
  }

  download(attachment: Attachment, path: string, signal: AbortSignal): Promise<void> {
    return new Media(this.#reader, this.#parts.clock).download(attachment, path, signal);
  }

  async searchChats(query: string, signal: AbortSignal): Promise<FoundChat[]> {
    return (await this.#reader.contacts(query, signal)).flatMap((contact) => chatOf(contact) ?? []);
  }

  async missingGrant(chat: FoundChat, signal: AbortSignal): Promise<AllowListEdit | undefined> {
    if ((await this.#reader.sessions(signal)).some(({ username }) => username === chat.chatId)) return undefined;
    const contact = (await this.#reader.contact(chat.chatId, signal)) ?? {};
    return {
      file: configFile(this.#parts.settings),
      list: `wechat.whitelist.${chat.isGroup ? 'groups' : 'private'}`,
      entry: conversationIdOf(chatOf(contact) ?? chat, contact.conversationId),
    };
  }
}
