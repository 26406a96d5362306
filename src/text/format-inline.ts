import type { Token } from 'markdown-it';
import { inlineTokens } from './markdown.ts';

export type ChatStyle = 'markdown' | 'plain';

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const OPENS_ON_PHONE = /^(?:https?|mailto|tel):/i;

/** Each line break of the source comes back as `\n`, unless it falls inside a span that it would spoil. */
export function formatInline(markdown: string, style: ChatStyle): string {
  const outer: { opening: Token; before: string; isInsideWord: boolean }[] = [];
  let text = '';
  let previous = '';
  for (const token of inlineTokens(markdown)) {
    if (token.nesting === 1) {
      outer.push({ opening: token, before: text, isInsideWord: /[A-Za-z\d/]/.test(previous.slice(-1)) });
      text = '';
    } else if (token.nesting === 0) {
      text += leaf(token, style, outer.length > 0);
    } else {
      const span = outer.pop();
      if (span) text = span.before + wrap(span.opening, text, style, span.isInsideWord);
    }
    if (token.type !== 'text' || token.content) previous = token.type === 'text' ? token.content : '';
  }
  return text;
}

function leaf(token: Token, style: ChatStyle, isInsideSpan: boolean): string {
  switch (token.type) {
    case 'softbreak':
    case 'hardbreak':
      return isInsideSpan && style === 'markdown' ? ' ' : '\n';
    case 'code_inline': {
      const padding = /^`|`$/.test(token.content) ? ' ' : '';
      return style === 'plain' ? token.content : token.markup + padding + token.content + padding + token.markup;
    }
    case 'windows_path':
      return style === 'markdown' && /\\[!-/:-@[-`{-~]|\\$/.test(token.content)
        ? `\`${token.content}\``
        : token.content;
    case 'text_special':
      // `\(` and `\[` open a formula far more often than they escape a bracket.
      return style === 'markdown' || /^\\[()[\]]$/.test(token.markup) ? token.markup : token.content;
    case 'image':
      return link(token.content, String(token.attrGet('src')), isInsideSpan ? 'plain' : style);
    default:
      return token.content;
  }
}

function wrap(opening: Token, text: string, style: ChatStyle, isInsideWord: boolean): string {
  if (opening.type === 'link_open') return link(text, String(opening.attrGet('href')), style);
  const marked = opening.markup + text + opening.markup;
  // `2*3*4`, `src/**/a, test/**/b` and `__init__` only look like emphasis, and `~~` changes the meaning.
  if (isInsideWord || opening.type === 's_open' || (opening.markup === '__' && /^\w+$/.test(text))) return marked;
  // WeChat shows the markers of italics around CJK text.
  return style === 'plain' || (opening.type === 'em_open' && CJK.test(text)) ? text : marked;
}

function link(label: string, address: string, style: ChatStyle): string {
  if (!address || address.startsWith('data:')) return label;
  if (!label || label === address || address === `mailto:${label}`) return label || address;
  if (!OPENS_ON_PHONE.test(address)) {
    // `handlers[name](event)` is code, not a link.
    return /[./\\#]/.test(address) ? `${label} (${address})` : `[${label}](${address})`;
  }
  const target = address.replaceAll(' ', '%20');
  return style === 'plain' ? `${label} ( ${target} )` : `[${label}](${target})`;
}
