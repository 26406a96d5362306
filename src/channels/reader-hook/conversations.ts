import { hash } from 'node:crypto';
import type { FoundChat } from '../channel.ts';
import { asInteger, asText, type Fields } from '../ilink/wire.ts';
import { isChatroom } from '../optional/wechat.ts';

/** From a session or a contact. */
export function chatOf({ username, displayName }: Fields): FoundChat | undefined {
  const chatId = asText(username);
  return chatId ? { chatId, isGroup: isChatroom(chatId), name: asText(displayName) ?? chatId } : undefined;
}

/** The number by which WeChatAgent's access controls know a chat. Older builds do not tell it. */
export function conversationIdOf({ chatId, isGroup, name }: FoundChat, told: unknown): number {
  const digest = hash('sha256', isGroup ? name.replace(/\(\d+\)$/, '') : chatId, 'buffer');
  return asInteger(told) ?? Number(digest.readBigUInt64BE() % 2147483647n) + 1;
}
