import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom/worker';

const TEXT_NODE = 3;
const LEFT_OUT = /^(script|style|noscript|template|svg|head|title|nav|footer)$/;
const BLOCK = /^(p|div|section|article|h[1-6]|li|tr|br|pre|blockquote|dt|dd|figcaption)$/;

interface Node {
  nodeType: number;
  localName?: string;
  textContent: string | null;
  childNodes: Iterable<Node>;
}

interface Page {
  getElementById(id: string): { removeAttribute(name: string): void } | null;
}

/** The page's title and main text, without its menus and scripts. */
export function mainText(html: string): string {
  // linkedom does not add the elements that HTML lets a page leave out.
  const whole = /<html[\s>]/i.test(html) && /<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`;
  const { document } = parseHTML(whole) as unknown as { document: Page };
  // An article of a WeChat official account is hidden until its script has run, and Readability drops what is hidden.
  document.getElementById('js_content')?.removeAttribute('style');
  const article = new Readability(document as never, { serializer: (node: unknown) => textOf(node as Node) }).parse();
  const lines = (article?.content ?? '').split('\n').map((line) => line.trimEnd());
  const text = lines.filter(Boolean).join('\n');
  return text && [article?.title, text].filter(Boolean).join('\n\n');
}

/** Unlike `textContent`, keeps paragraphs and table cells apart. */
function textOf(node: Node): string {
  const name = node.localName?.toLowerCase() ?? '';
  if (node.nodeType === TEXT_NODE) return (node.textContent ?? '').replaceAll(/\s+/g, ' ');
  if (LEFT_OUT.test(name)) return '';
  if (name === 'pre') return `\n${node.textContent}\n`;
  const inner = Array.from(node.childNodes, textOf).join('');
  if (name === 'td' || name === 'th') return `${inner.trim()}\t`;
  return BLOCK.test(name) ? `\n${name === 'li' ? '- ' : ''}${inner.replace(/^ +/, '')}\n` : inner;
}
