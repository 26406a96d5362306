import type { InboundMessage } from '../../channels/channel.ts';
import type { SettingValue } from '../../settings/declarations.ts';

const QUESTION = /[?？]|吗|呢|怎么|如何|什么|多少|哪里|哪个|谁|能不能|是不是|对不对|有没有|行不行|要不要/;

type Heard = Pick<InboundMessage, 'text' | 'isGroup' | 'mentionsUs'>;

/** Where the word first stands by itself: "AI" is in "问问AI" but not in "said". */
function findWord(text: string, word: string): number {
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return text.search(new RegExp(`(?<![a-z0-9])${escaped}(?![a-z0-9])`, 'i'));
}

function wakeWordPositions(text: string, wakeWords: readonly string[]): number[] {
  const words = text.normalize('NFKC').trim().replace(/^@/, '');
  return wakeWords.map((word) => findWord(words, word.normalize('NFKC')));
}

export function callsUs({ text, mentionsUs }: Heard, wakeWords: readonly string[]): boolean {
  return mentionsUs === true || wakeWordPositions(text, wakeWords).some((position) => position >= 0);
}

/** Whether a person's message asks for an answer. Only their own words count, never quoted ones. */
export function isTriggered(
  message: Heard,
  trigger: SettingValue<'groups.trigger'>,
  wakeWords: readonly string[],
): boolean {
  const { text, isGroup, mentionsUs = false } = message;
  // In a group, a picture or file is only context for a later call.
  if (isGroup && !text.trim()) return false;
  switch (trigger) {
    case 'off':
      return false;
    case 'all':
      return true;
    case 'prefix':
      return wakeWordPositions(text, wakeWords).includes(0);
    case 'mention':
      return !isGroup || mentionsUs;
    case 'smart':
      return !isGroup || callsUs(message, wakeWords);
    case 'question':
      return !isGroup || callsUs(message, wakeWords) || QUESTION.test(text);
  }
}
