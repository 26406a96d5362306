import type { ModelRequest } from './model.ts';

/** Three bytes of UTF-8 are a Chinese character or three letters of code, and tokenizers make about one token of either. */
const BYTES_PER_TOKEN = 3;
const PICTURE_TOKENS = 1000;
/** Roles, time stamps and ids. */
const MESSAGE_TOKENS = 12;

/** Errs on the high side for prose. */
export function textTokens(text = ''): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function historyTokens(history: ModelRequest['history']): number {
  return history.reduce((sum, entry) => sum + entryTokens(entry), 0);
}

function entryTokens(entry: ModelRequest['history'][number]): number {
  switch (entry.type) {
    case 'user': {
      const pictures = entry.files?.filter(({ kind }) => kind === 'image').length ?? 0;
      const words = textTokens(entry.text) + textTokens(entry.quote) + textTokens(entry.context);
      return MESSAGE_TOKENS + words + pictures * PICTURE_TOKENS;
    }
    case 'assistant': {
      const calls = entry.toolCalls.reduce((sum, call) => sum + MESSAGE_TOKENS + textTokens(call.arguments), 0);
      // Providers keep the reasoning of a step with tool calls, and drop that of a final answer.
      const reasoning = calls && entry.opaque ? textTokens(JSON.stringify(entry.opaque)) : 0;
      return MESSAGE_TOKENS + textTokens(entry.text) + calls + reasoning;
    }
    case 'tool-result':
      return MESSAGE_TOKENS + textTokens(entry.text);
    case 'tool-start':
      return 0;
  }
}
