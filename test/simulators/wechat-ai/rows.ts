import type { Bubble, Chat, Member } from '../chats/chat.ts';
import { wechatType } from '../chats/service.ts';

export function contactOf({ id, nickname, remark = '' }: Member, displayName = remark || nickname) {
  return { username: id, display_name: displayName, remark, nick_name: nickname, alias: '', is_chatroom: false };
}

export function contactOfChat(chat: Chat) {
  if (!chat.isGroup) return contactOf(chat.members.get(chat.id)!);
  return { username: chat.id, display_name: chat.name, remark: '', nick_name: chat.name, is_chatroom: true };
}

export function displayName(chat: Chat, { nickname, groupNickname, remark }: Member) {
  return (chat.isGroup ? groupNickname : remark) ?? nickname;
}

export const storedPath = ({ seq }: Bubble) => `msg/file/${seq}`;

export function plainRow(chat: Chat, bubble: Bubble) {
  const { kind, text, quote, from } = bubble;
  return {
    local_id: chat.bubbles.indexOf(bubble) + 1,
    server_id: String(8812000000000000000n + BigInt(bubble.seq)),
    type: wechatType(bubble),
    sort_seq: bubble.seq,
    sender_username: from.id,
    sender_display: displayName(chat, from),
    create_time: bubble.second,
    ...(kind === 'text' && !quote && { text: text.slice(0, 4000) }),
    ...(kind === 'voice' && { text: `【语音】${text}`, voice_to_text: text }),
  };
}

/** Appends the row's pixels to `images`. */
export function parsedRow(chat: Chat, bubble: Bubble, images: Buffer[]) {
  const { kind, quote, text, bytes, pending } = bubble;
  const row = { ...plainRow(chat, bubble), factory_ok: true };
  const attach = (pixels?: Buffer) => pixels && images.push(pixels);
  if (quote) {
    const quoted = { ...plainRow(chat, quote), text: quote.kind === 'image' ? '【图片】' : quote.text };
    return {
      ...row,
      text: `${text}\n引用：${quoted.sender_display}: ${quoted.text}`.slice(0, 4000),
      quote: quoted,
      quote_image_content_index: quote.kind === 'image' ? attach(quote.bytes) : undefined,
    };
  }
  if (kind === 'image') return { ...row, text: '【图片】', image_content_index: pending ? undefined : attach(bytes) };
  if (kind === 'sticker') return { ...row, text: `【表情包】 ${text}` };
  if (kind !== 'file') return row;
  const file = { file_name: bubble.fileName, file_size: bytes?.length, text: `【文件】${bubble.fileName}` };
  return pending ? { ...row, ...file, type: 317827579953 } : { ...row, ...file, path: storedPath(bubble) };
}
