import { truncate } from '../text/chunk.ts';
import { ECHO_CHARS } from './phrases.ts';
import { MAX_TEXT_CHARS } from '../memory/memory.ts';

const zh = {
  off: '这个聊天的记忆功能已关闭。要使用，请在电脑上开启设置 wechat.memory.enabled。',
  none: '还没有记忆。发送“/remember 内容”让我记住一件事。',
  noMatch: '没有找到相关的记忆。发送 /memory 查看已有的。',
  listed: (shown: number, total: number): string =>
    shown < total
      ? `共 ${total} 条记忆，以下是其中 ${shown} 条，其余可用“/memory 关键词”查找：`
      : `共 ${total} 条记忆：`,
  kept: (text: string): string => `记住了：${text}`,
  refused: {
    empty: '没有可记的内容。',
    'too-long': `太长了，没有记下。一条记忆最多 ${MAX_TEXT_CHARS} 个字，请分成几条。`,
    secret: '这看起来是密码或密钥，我没有保存。建议存到密码管理器里。',
  },
  forgotten: (text: string): string => `已忘记：${text}`,
  whichToForget: '要忘记哪一条？',
  personas: '选择人设：',
  followDefault: '跟随默认设置',
  personaChosen: (name: string): string => `人设已切换为 ${name}。`,
  noSuchPersona: (name: string): string => `没有叫“${truncate(name, ECHO_CHARS)}”的人设。发送 /persona 查看列表。`,
};

const en: typeof zh = {
  off: 'Memory is off for this chat. To use it, turn on the setting wechat.memory.enabled on the computer.',
  none: 'No memories yet. Send "/remember something" to add one.',
  noMatch: 'No memory matches that. Send /memory to see your memories.',
  listed: (shown, total) =>
    shown < total ? `${shown} of ${total} memories; "/memory words" finds the rest:` : `Memories (${total}):`,
  kept: (text) => `Remembered: ${text}`,
  refused: {
    empty: 'There is nothing to remember in that.',
    'too-long': `That is too long, so it was not stored. A memory holds up to ${MAX_TEXT_CHARS} characters; split it up.`,
    secret: 'That looks like a password or a key, so I did not store it. Keep it in a password manager.',
  },
  forgotten: (text) => `Forgotten: ${text}`,
  whichToForget: 'Which one should I forget?',
  personas: 'Choose a persona:',
  followDefault: 'Follow the default',
  personaChosen: (name) => `The persona is now ${name}.`,
  noSuchPersona: (name) => `There is no persona "${truncate(name, ECHO_CHARS)}". Send /persona to see the list.`,
};

export const phrases = { zh, en };
