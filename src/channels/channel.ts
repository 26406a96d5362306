import type { StoredFile } from '../store/transcript.ts';

/** One chat service. The pipeline knows a service only by what it declares here. */
export interface Channel {
  readonly id: string;
  readonly limits: ChannelLimits;
  readonly abilities: ChannelAbilities;
  /** Receives until the signal aborts. It outlasts every fault of the service, and reports them as status. */
  run(sink: ChannelSink, signal: AbortSignal): Promise<void>;
  /** Makes one attempt, and tells its outcome instead of throwing. */
  send(to: Recipient, content: OutboundContent, clientId: string, signal: AbortSignal): Promise<SendOutcome>;
  /** Chats with the same name here share one pace. By default each has its own. */
  paceLane?(to: Recipient): string | undefined;
  /** Shows "typing…" until the signal aborts. Never rejects. */
  showTyping?(to: Recipient, signal: AbortSignal): Promise<void>;
  /** Streams an attachment into a new file; leaves none behind when it throws. */
  download(attachment: Attachment, path: string, signal: AbortSignal): Promise<void>;
  /** Finds chats by a part of their name or id, also ones that have never written. */
  searchChats?(query: string, signal: AbortSignal): Promise<FoundChat[]>;
  /** For a service with an allow-list of its own: the edit without which it passes on nothing from this chat. */
  missingGrant?(chat: FoundChat, signal: AbortSignal): Promise<AllowListEdit | undefined>;
  /** Starts over, because its stored secrets have changed. */
  reconnect?(): void;
}

export interface FoundChat {
  chatId: string;
  isGroup: boolean;
  name: string;
}

/** Add `entry` to the list at the dotted path `list` in the JSON file `file`. */
export interface AllowListEdit {
  file: string;
  list: string;
  entry: number;
}

export interface ChannelLimits {
  maxChars: number;
  maxFileBytes: number;
  /** The service takes `sends` after each message from the chat, for `windowMs`, and none before the first. */
  allowance?: { sends: number; windowMs: number };
  /** At most `sends` in any `perMs`. */
  pace: { sends: number; perMs: number };
}

interface ChannelAbilities {
  markdown: boolean;
  files: boolean;
  voiceBubbles: boolean;
  /** A repeated `clientId` is shown once, so a send with an unknown outcome may be tried again. */
  deduplicatesSends: boolean;
}

export interface ChannelSink {
  cursor(name: string): string | undefined;
  /** Resolves once the messages and the cursor are on disk together. If it rejects, offer the same batch again. */
  receive(messages: InboundMessage[], cursor?: { name: string; value: string }): Promise<void>;
  status(status: ChannelStatus): void;
}

export type ChannelStatus =
  | { state: 'off' | 'logged-out' | 'connecting' | 'connected' }
  | { state: 'expired' }
  | { state: 'retrying'; cause: string };

export interface InboundMessage {
  /** The service's id, exact; some redeliveries have none. */
  id?: string;
  /** In a private chat, the sender's id. */
  chatId: string;
  isGroup: boolean;
  chatName?: string;
  sender: Sender;
  /** When the user sent it, in ms. */
  createdAt: number;
  /** The sender's own words, typed or transcribed; never quoted ones. */
  text: string;
  quote?: Quote;
  attachments: Attachment[];
  mentionsUs?: boolean;
  /** Holds content of a kind that we cannot read. */
  unreadable?: boolean;
  /** Whatever the channel wants back with later sends to this chat. */
  replyContext?: string;
}

export interface Sender {
  id: string;
  nickname?: string;
  groupNickname?: string;
  remark?: string;
  isBot?: boolean;
  /** The service cannot tell who wrote, so the id is made up for this one message. */
  unidentified?: boolean;
}

export interface Quote {
  /** To look up among messages received and sent, when the service gives no content. */
  messageId?: string;
  createdAt?: number;
  text?: string;
  attachment?: Attachment;
  /** The user quoted only a part; `Channel`s describe it and `selectedText` finds it. */
  selection?: { start: string; end: string; startIndex: number; endIndex: number; md5: string };
}

/** Plain JSON: it waits in the inbox. A voice message that came with its transcript has none. */
export interface Attachment {
  kind: StoredFile['kind'];
  /** The sender's text: not safe as a file name. */
  name?: string;
  bytes?: number;
  /** How the channel finds it again. */
  locator: string;
}

export class AttachmentTooLargeError extends Error {}

export interface Recipient {
  chatId: string;
  replyContext?: string;
}

export type OutboundContent =
  | { kind: 'text'; text: string; mention?: Sender }
  | { kind: StoredFile['kind']; path: string; name: string };

export type SendOutcome =
  | { outcome: 'sent'; messageId?: string }
  /** The service took it and gave no proof. Never sent again. */
  | { outcome: 'unconfirmed' }
  /** The service takes nothing more until the user writes. */
  | { outcome: 'refused' }
  /** Surely not sent, and worth another try later. */
  | { outcome: 'unavailable'; cause: string }
  /** It may or may not have arrived. */
  | { outcome: 'unknown'; cause: string }
  /** This content will never go through. */
  | { outcome: 'rejected'; cause: string };
