import MarkdownIt, { type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { pipeTable } from './pipe-table.ts';
import { windowsPath } from './windows-path.ts';

/** Levels of nesting that are parsed; a list takes two. The time spent on unclosed brackets grows with it. */
const MAX_NESTING = 24;
/** More than ten messages of the usual length: a longer answer goes as a file, and only its start is shown. */
const MAX_PARSED_CHARS = 20_000;
/** A line may be a block of its own, which costs far more than its characters. */
const MAX_PARSED_LINES = 3000;

// Without references a block never depends on a later one, and `[1]: https://…` stays visible.
// Without joining, an escape keeps its source form.
const parser = new MarkdownIt({ html: false, maxNesting: MAX_NESTING }).use(cjkFriendly);
parser.disable(['reference', 'text_join']);
parser.block.ruler.at('table', pipeTable, { alt: ['paragraph'] });
parser.inline.ruler.before('escape', 'windows_path', windowsPath);
// Addresses are shown and never followed, so they stay as written.
parser.normalizeLink = parser.normalizeLinkText = (address) => address;
parser.validateLink = () => true;

export interface Node {
  /** The opening token, where there is a pair. */
  token: Token;
  children: Node[];
}

export function withUnixNewlines(text: string): string {
  // Three times as fast as `replace` on a text of very many lines.
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?/)
    .join('\n');
}

/** How much of a text is read as Markdown, so that no text stalls the event loop. The rest is passed on as written. */
export function parseLimit(text: string): number {
  const start = text.slice(0, MAX_PARSED_CHARS);
  const lines = start.split('\n', MAX_PARSED_LINES + 1);
  return lines.length > MAX_PARSED_LINES ? lines.slice(0, -1).join('\n').length : start.length;
}

/** Block tokens in source order. Their `map` counts lines, and their inline content is left unparsed. */
export function blockTokens(markdown: string): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(markdown, parser, {}, tokens);
  return tokens;
}

export function inlineTokens(markdown: string): Token[] {
  const tokens: Token[] = [];
  parser.inline.parse(markdown, parser, {}, tokens);
  return tokens;
}

/** The parser skips whatever lies deeper than its limit. */
export function isNestedTooDeeply(tokens: Token[]): boolean {
  return tokens.some((token) => token.nesting === 1 && token.level >= MAX_NESTING - 1);
}

export function toTree(tokens: Token[]): Node[] {
  const roots: Node[] = [];
  const open: Node[] = [];
  for (const token of tokens) {
    if (token.nesting === -1) {
      open.pop();
      continue;
    }
    const node: Node = { token, children: [] };
    (open.at(-1)?.children ?? roots).push(node);
    if (token.nesting === 1) open.push(node);
  }
  return roots;
}
