import { hash } from 'node:crypto';
import type { Attachment, FoundChat, InboundMessage } from '../channel.ts';
import { asFields, asInteger, asText, type Fields } from '../ilink/wire.ts';
import { isChatroom, WECHAT_TYPES as TYPES } from '../optional/wechat.ts';
import { conversationIdOf } from './conversations.ts';

/** Short enough to be the same in an event and in a shortened row of history. */
const COMPARED_CHARS = 20;
const { text, image, sticker, voice, app, file, quote, bundle } = TYPES;
const PUSHED_TYPES: unknown[] = [text, image, sticker, voice, app, file, quote, bundle];

/** An `Attachment` carries it as JSON. `id` is missing where WeChatAgent has not granted access. */
export interface MediaLocator {
  id?: string;
  conversationKey: string;
  senderWxid: string;
}

/** A message before it has its id. Events and rows share no id, so both are known by their `likeness`. */
export interface Sighting extends Omit<InboundMessage, 'id' | 'createdAt'> {
  second: number;
  /** Equal for messages of one sender, second and kind that start alike. */
  likeness: string;
}

type Content = Pick<InboundMessage, 'text' | 'quote' | 'attachments' | 'unreadable'>;

export function parseEvent(event: Fields): Sighting | undefined {
  const [chatId, senderId, second] = [asText(event.sessionId), asText(event.talkerId), asInteger(event.timestamp)];
  if (event.event !== 'message.new' || !chatId || !senderId || second === undefined) return undefined;
  const isGroup = event.sessionType === 'group' || isChatroom(chatId);
  const remark = asText(event.senderName);
  const chatName = isGroup ? asText(event.groupName) : remark;
  const conversationId = conversationIdOf({ chatId, isGroup, name: chatName ?? chatId }, event.conversationId);
  const place = { conversationKey: `wechat:${isGroup ? 'group' : 'private'}:${conversationId}`, senderWxid: senderId };
  const likeness = likenessOf(second, senderId, event.type, asText(event.content));
  return { chatId, isGroup, chatName, sender: { id: senderId, remark }, second, likeness, ...contentOf(event, place) };
}

/** History has no media ids, and does not tell a reply from what it quotes. Gives nothing for rows never pushed. */
export function parseRow(row: Fields, { chatId, isGroup, name }: FoundChat): Sighting | undefined {
  const [senderId, second] = [asText(row.senderUsername) ?? (isGroup ? undefined : chatId), asInteger(row.createTime)];
  const type = asInteger(row.localType);
  if (isOwnRow(row) || !senderId || second === undefined || !PUSHED_TYPES.includes(type)) return undefined;
  const words = wordsOf(row);
  return {
    chatId,
    isGroup,
    chatName: name,
    sender: { id: senderId },
    second,
    likeness: likenessOf(second, senderId, type, words),
    text: type === text ? words : '',
    quote: type === quote ? { text: words } : undefined,
    attachments: [],
    unreadable: type !== text || undefined,
  };
}

export const isOwnRow = ({ isSend }: Fields): boolean => isSend === true || asInteger(isSend) === 1;

export const wordsOf = (row: Fields): string =>
  asText(row.fullText) ?? asText(row.parsedContent) ?? asText(row.content) ?? '';

/** Builds differ in whether a type carries its subtype, so that is left out. */
export const baseType = (type: unknown): number => (asInteger(type) ?? 0) % 2 ** 32;

function likenessOf(second: number, senderId: string, type: unknown, words = ''): string {
  const start = baseType(type) === text ? words.trim().slice(0, COMPARED_CHARS) : '';
  return hash('sha256', JSON.stringify([second, senderId, baseType(type), start]), 'base64url').slice(0, 12);
}

function contentOf(event: Fields, place: Omit<MediaLocator, 'id'>): Content {
  const reply = asFields(event.quoteReply);
  if (reply) {
    const quoted = { text: asText(asFields(reply.reference)?.text) };
    return { text: asText(reply.reply) ?? asText(event.content) ?? '', quote: quoted, attachments: [] };
  }
  const kind = (['image', 'voice', 'file'] as const).find(
    (each) => asFields(event[each]) || event.type === TYPES[each],
  );
  if (kind) return { text: '', attachments: [attachmentOf(kind, asFields(event[kind]) ?? {}, place)] };
  if (event.type === text) return { text: asText(event.content) ?? '', attachments: [] };
  return { text: '', attachments: [], unreadable: true };
}

function attachmentOf(kind: Attachment['kind'], media: Fields, place: Omit<MediaLocator, 'id'>): Attachment {
  const locator: MediaLocator = { id: /^[\da-f]{64}$/i.exec(asText(media.id) ?? '')?.[0], ...place };
  const name = kind === 'voice' ? 'voice.wav' : asText(media.name);
  return { kind, name, bytes: asInteger(media.size), locator: JSON.stringify(locator) };
}
