import { parseHTML } from 'linkedom/worker';
import type { Hit, ScrapedEngine } from './hit.ts';

/** The part of the DOM that is read here; the project compiles without the browser's types. */
interface Node {
  textContent: string | null;
  getAttribute(name: string): string | null;
  querySelector(selector: string): Node | null;
  querySelectorAll(selector: string): Iterable<Node>;
}

interface Layout {
  result: string;
  title: string;
  /** Candidates, best first. */
  links(result: Node): (string | undefined)[];
  snippets: string[];
  /** The engine's own pages and click counters. */
  own: RegExp;
}

const attribute = (result: Node, selector: string, name: string): string | undefined =>
  result.querySelector(selector)?.getAttribute(name) ?? undefined;

const LAYOUTS: Record<ScrapedEngine, Layout> = {
  bing: {
    result: 'li.b_algo',
    title: 'h2',
    links: (result) => [behindBingCounter(attribute(result, 'h2 a', 'href')), attribute(result, 'a:has(h2)', 'href')],
    snippets: ['p'],
    own: /^https?:\/\/([^/]*\.)?bing\.com\//,
  },
  '360': {
    result: '[class^="res-list"]',
    title: 'h3 a',
    links: (result) => [attribute(result, '[data-mdurl]', 'data-mdurl'), attribute(result, 'a[href^="http"]', 'href')],
    snippets: ['.res-desc', 'p'],
    own: /^https?:\/\/([^/]*\.)?so\.com\/link/,
  },
  baidu: {
    result: 'div.c-container',
    title: 'h3',
    links: (result) => [result.getAttribute('mu') ?? undefined, attribute(result, 'h3 a', 'href')],
    snippets: ['span[class*="content-right"]', '.c-abstract', 'span[class]'],
    own: /^https?:\/\/((www|m|nourl\.ubs)\.)?baidu\.com\//,
  },
};

export function hitsOnPage(engine: ScrapedEngine, html: string): Hit[] {
  const layout = LAYOUTS[engine];
  const { document } = parseHTML(html) as unknown as { document: Node };
  return Array.from(document.querySelectorAll(layout.result), (result) => ({
    title: result.querySelector(layout.title)?.textContent ?? '',
    url: layout.links(result).find((link) => link?.startsWith('http') && !layout.own.test(link)) ?? '',
    snippet: layout.snippets.map((selector) => result.querySelector(selector)?.textContent).find(Boolean) ?? '',
  }));
}

/** Bing may wrap a link as `/ck/a?u=a1<base64url>`. */
function behindBingCounter(link = ''): string {
  const url = URL.parse(link);
  const wrapped = url?.pathname === '/ck/a' ? url.searchParams.get('u') : undefined;
  return wrapped?.startsWith('a1') ? Buffer.from(wrapped.slice(2), 'base64url').toString() : link;
}
