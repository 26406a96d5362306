import type { Attachment, ChannelSink, FoundChat, OutboundContent, Recipient, SendOutcome } from '../channel.ts';
import type { Backend, ChannelParts } from '../optional/backend.ts';
import { Mcp } from './mcp.ts';
import { download } from './media.ts';
import { People } from './people.ts';
import { Poller } from './poller.ts';
import { Sender } from './sender.ts';

/** A personal WeChat account, worked by wechat-ai and reached through its MCP server. */
export class WechatAiBackend implements Backend {
  readonly #parts: ChannelParts;
  readonly #mcp: Mcp;
  readonly #people: People;
  readonly #sender: Sender;

  constructor(parts: ChannelParts) {
    this.#parts = parts;
    this.#mcp = new Mcp(parts);
    this.#people = new People(this.#mcp, parts);
    this.#sender = new Sender(this.#mcp, this.#people, parts.clock);
  }

  receive(sink: ChannelSink, signal: AbortSignal): Promise<void> {
    const isEcho = this.#sender.isEcho.bind(this.#sender);
    return new Poller(this.#parts, { mcp: this.#mcp, people: this.#people, sink, signal, isEcho }).run();
  }

  send({ chatId }: Recipient, content: OutboundContent, signal: AbortSignal): Promise<SendOutcome> {
    return this.#sender.send(chatId, content, signal);
  }

  download(attachment: Attachment, path: string, signal: AbortSignal): Promise<void> {
    return download(this.#mcp, this.#parts, [attachment, path, signal]);
  }

  searchChats(query: string, signal: AbortSignal): Promise<FoundChat[]> {
    return this.#people.search(query, signal);
  }
}
