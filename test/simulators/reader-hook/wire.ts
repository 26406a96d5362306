import { hash } from 'node:crypto';
import type { Bubble, Chat } from '../chats/chat.ts';
import { wechatType } from '../chats/service.ts';

export const mediaId = ({ seq }: Bubble) => hash('sha256', `media ${seq}`);

/** Older builds tell no id, and derive it from a name. */
export function conversationId(chat: Chat, olderBuild: boolean) {
  const name = chat.isGroup ? chat.name.replace(/\(\d+\)$/, '') : chat.id;
  const digest = hash('sha256', olderBuild ? name : `new ${chat.id}`, 'buffer');
  return Number(digest.readBigUInt64BE() % 2147483647n) + 1;
}

function contentOf({ kind, text, fileName }: Bubble) {
  const labels = { image: '[图片]', sticker: '[表情包]', voice: '[语音，尚未转写]', file: `[文件] ${fileName}` };
  return kind in labels ? labels[kind as keyof typeof labels] : text;
}

export function eventOf(chat: Chat, bubble: Bubble, id: number | undefined) {
  const { kind, from, quote, text } = bubble;
  const reference = quote && { senderId: quote.from.id, kind: quote.kind, text: contentOf(quote), unavailable: false };
  return {
    event: 'message.new',
    rawid: hash('sha256', `row ${bubble.seq}`),
    sessionId: chat.id,
    sessionType: chat.isGroup ? 'group' : 'private',
    conversationId: id,
    groupName: chat.isGroup ? chat.name : '',
    senderName: from.remark ?? from.nickname,
    talkerId: from.id,
    content: contentOf(bubble).slice(0, 4000),
    type: wechatType(bubble),
    timestamp: bubble.second,
    image: kind === 'image' || kind === 'sticker' ? { id: mediaId(bubble) } : undefined,
    voice: kind === 'voice' ? { id: mediaId(bubble), durationSeconds: 2 } : undefined,
    file: kind === 'file' ? { id: mediaId(bubble), name: bubble.fileName, size: bubble.bytes?.length } : undefined,
    quoteReply: reference && { reply: text, truncated: false, reference },
  };
}

export function rowOf(chat: Chat, bubble: Bubble, ownId: string) {
  const whole = contentOf(bubble) + (bubble.quote ? `\n引用：${contentOf(bubble.quote)}` : '');
  return {
    localId: chat.bubbles.indexOf(bubble) + 1,
    serverId: bubble.pending ? '0' : String(8812000000000000000n + BigInt(bubble.seq)),
    localType: wechatType(bubble),
    createTime: bubble.second,
    isSend: Number(bubble.from.id === ownId),
    senderUsername: bubble.from.id,
    content: whole.slice(0, 200),
    parsedContent: whole.slice(0, 200),
    fullText: whole,
  };
}
