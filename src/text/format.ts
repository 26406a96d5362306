import { paragraphs } from './chunk.ts';
import { type ChatStyle, formatInline } from './format-inline.ts';
import { formatTable } from './format-table.ts';
import { blockTokens, isNestedTooDeeply, type Node, parseLimit, toTree, withUnixNewlines } from './markdown.ts';

/** WeChat renders no deeper heading. */
const MAX_HEADING_LEVEL = 4;

/** Keeps the Markdown that WeChat renders and rewrites the rest, or gives text that reads well without a renderer. */
export function formatForChat(markdown: string, style: ChatStyle): string {
  const text = withUnixNewlines(markdown);
  if (parseLimit(text) === text.length) return formatSource(text, style);
  const blocks = paragraphs(text);
  const asWritten = blocks.pop();
  return [formatSource(blocks.join('\n\n'), style), asWritten].filter(Boolean).join('\n\n');
}

function formatSource(source: string, style: ChatStyle): string {
  const tokens = blockTokens(source);
  if (isNestedTooDeeply(tokens)) return style === 'plain' ? source : codeBlock(source);
  return formatBlocks(toTree(tokens), style);
}

/** The fence is longer than any run of backticks in the text, so nothing in it can end the block. */
export function codeBlock(text: string, language = ''): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language.replace(/[`\r\n]/g, '')}\n${text.replace(/\n$/, '')}\n${fence}`;
}

function formatBlocks(nodes: Node[], style: ChatStyle): string {
  return nodes
    .map((node) => formatBlock(node, style))
    .filter(Boolean)
    .join('\n\n');
}

function formatBlock({ token, children }: Node, style: ChatStyle): string {
  const isPlain = style === 'plain';
  switch (token.type) {
    case 'inline':
      return formatInline(token.content, style);
    case 'paragraph_open':
      // Some WeChat clients show a lone newline as a space.
      return formatBlocks(children, style).replace(/\n+/g, isPlain ? '\n' : '\n\n');
    case 'heading_open':
      return heading(formatBlocks(children, style).replaceAll('\n', ' '), Number(token.tag.slice(1)), style);
    case 'fence':
    case 'code_block':
      return isPlain ? token.content.trimEnd() : codeBlock(token.content, token.info.trim());
    case 'table':
      return formatTable(token.content, style);
    case 'hr':
      return isPlain ? '————————' : '---';
    case 'blockquote_open':
      return formatBlocks(children, style)
        .split('\n')
        .map((line) => (isPlain ? '│' : '>') + (line && ` ${line}`))
        .join('\n');
    default:
      return children.map((item) => listItem(item, style)).join('\n');
  }
}

function heading(text: string, level: number, style: ChatStyle): string {
  if (style === 'plain' || !text) return text;
  if (level <= MAX_HEADING_LEVEL) return `${'#'.repeat(level)} ${text}`;
  return text.includes('**') ? text : `**${text}**`;
}

function listItem({ token, children }: Node, style: ChatStyle): string {
  const bullet = style === 'plain' ? '•' : '-';
  const marker = token.info ? token.info + token.markup : bullet;
  const body = children
    .map((child, index) => (index === 0 ? '' : gapBefore(child)) + formatBlock(child, style))
    .join('')
    .replace(/^\[([ xX])\] /, (_, mark) => (mark === ' ' ? '☐ ' : '☑ '));
  return `${marker} ${body.replace(/\n(?=[^\n])/g, `\n${' '.repeat(marker.length + 1)}`)}`.trimEnd();
}

/** Only a bullet list is sure to start without a blank line before it. */
function gapBefore({ token }: Node): string {
  return token.type === 'bullet_list_open' ? '\n' : '\n\n';
}
