import type { Attachment, InboundMessage } from '../channel.ts';
import { asFields, asId, asInteger, asList, asText, type Fields } from '../ilink/wire.ts';
import { mentions } from '../optional/mentions.ts';
import type { Conversation } from './directory.ts';

export interface Setting {
  conversation: Conversation;
  members: Fields[];
  ownId: string;
  ownNames: (string | undefined)[];
}

export const seqOf = (row: Fields): number => asInteger(row.seq) ?? 0;

/** Gives nothing for our own messages and the server's notices. The service tells no time. */
export function parseMessage(row: Fields, setting: Setting): Omit<InboundMessage, 'createdAt'> | undefined {
  const { conversation, members, ownId, ownNames } = setting;
  const senderId = asId(row.sender);
  if (!senderId || senderId === ownId || senderId === 'system' || row.type === 'system') return undefined;
  const member = members.find(({ id }) => asId(id) === senderId);
  const nickname = asText(member?.displayName) ?? asText(row.senderName);
  const text = asText(row.text) ?? '';
  const attachments = attachmentsOf(row);
  const otherNames = members.filter(({ id }) => asId(id) !== ownId).map(({ displayName }) => asText(displayName));
  return {
    id: `${conversation.id}#${seqOf(row)}`,
    chatId: conversation.isGroup ? conversation.id : senderId,
    isGroup: conversation.isGroup,
    chatName: conversation.isGroup ? conversation.name : nickname,
    sender: { id: senderId, nickname, isBot: (member?.type ?? row.senderType) === 'ai' },
    text,
    attachments,
    mentionsUs: asList(row.mentions).map(asId).includes(ownId) || mentions(text, ownNames, otherNames),
    unreadable: (row.type !== 'text' && attachments.length === 0) || undefined,
    replyContext: conversation.id,
  };
}

function attachmentsOf(row: Fields): Attachment[] {
  const file = asFields(row.file) ?? {};
  const locator = asText(file.url);
  const kind = row.type === 'image' ? 'image' : 'file';
  return locator ? [{ kind, name: asText(file.name), bytes: asInteger(file.size), locator }] : [];
}

/** A member may have written the address, so it must not lead the token to another host, or to other chats. */
export function fileAddress(locator: string, base: URL): URL {
  const url = URL.parse(locator, base.href);
  if (url?.origin !== base.origin) throw new Error('The file is not on the DSH Chat server itself');
  if (/\/(auth|conversations|messages)\b/i.test(decodeURIComponent(url.pathname))) {
    throw new Error('The address is not that of a file');
  }
  return url;
}
