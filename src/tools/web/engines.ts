import type { Secrets } from '../../base/secrets.ts';
import { asObject, asObjects, asText, parseObject, type JsonObject } from '../../models/json.ts';
import { download } from '../../net/download.ts';
import type { Http, HttpRequest } from '../../net/http.ts';
import type { SearchEngine } from '../../settings/groups/plugins.ts';
import { AS_BROWSER, type PageParser } from './browse.ts';
import type { Hit } from './hit.ts';

const RESULT_PAGES = {
  bing: { home: 'https://www.bing.com', path: '/search?setlang=zh-CN&q=' },
  '360': { home: 'https://www.so.com', path: '/s?q=' },
  baidu: { home: 'https://www.baidu.com', path: '/s?rn=20&wd=' },
};

export const KEYED_APIS = {
  tavily: {
    home: 'https://api.tavily.com',
    path: '/search',
    results: (reply: JsonObject): unknown => reply.results,
  },
  bocha: {
    home: 'https://api.bochaai.com',
    path: '/v1/web-search',
    results: (reply: JsonObject): unknown => asObject(asObject(reply.data).webPages).value,
  },
};

export function searchKeyName(engine: string): string {
  return `search.${engine}.key`;
}

/** One engine's hits, as it gave them. */
export async function askEngine(
  { http, secrets, parser }: { http: Http; secrets: Secrets; parser: PageParser },
  choice: SearchEngine,
  query: string,
  signal: AbortSignal,
): Promise<Hit[]> {
  const at = (home: string, path: string): string => (choice.baseUrl ?? home).replace(/\/$/, '') + path;
  const escaped = encodeURIComponent(query.toWellFormed());
  switch (choice.engine) {
    case 'bing':
    case '360':
    case 'baidu': {
      const { home, path } = RESULT_PAGES[choice.engine];
      const address = at(home, path + escaped);
      const isTrusted = ({ origin }: URL): boolean => origin === new URL(address).origin;
      const page = await download(http, address, { ...AS_BROWSER, signal, isTrusted });
      return parser.ask({ ...page, engine: choice.engine }, signal);
    }
    case 'searxng':
      return toHits((await askJson(http, at(choice.baseUrl, `/search?format=json&q=${escaped}`), { signal })).results);
    case 'tavily':
    case 'bocha': {
      const { home, path, results } = KEYED_APIS[choice.engine];
      const key = process.env[choice.apiKeyEnv ?? ''] || (await secrets.get(searchKeyName(choice.engine)));
      if (!key) throw new Error('It has no key. "WeChat: Set Tool Key" in VS Code takes one.');
      const headers = { authorization: `Bearer ${key.trim()}`, 'content-type': 'application/json' };
      const body = JSON.stringify({ query });
      return toHits(results(await askJson(http, at(home, path), { method: 'POST', headers, body, signal })));
    }
  }
}

async function askJson(http: Http, address: string, request: HttpRequest): Promise<JsonObject> {
  const response = await http.request(address, request);
  const reply = parseObject(await response.text(AS_BROWSER.maxBytes));
  if (response.status >= 300) throw new Error(`It answered with HTTP ${response.status}.`);
  if (!reply) throw new Error('Its reply is not JSON.');
  return reply;
}

function toHits(results: unknown): Hit[] {
  return asObjects(results).map(({ title, name, url, content, snippet }) => ({
    title: asText(title ?? name),
    url: asText(url),
    snippet: asText(content ?? snippet),
  }));
}
