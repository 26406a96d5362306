import { onTestFinished } from 'vitest';
import { serveLoopback, type Exchange } from '../simulators/loopback.ts';

export interface Page {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

type Route = Page | ((exchange: Exchange) => Page | undefined);

export const html = (body: string | Buffer, charset = '; charset=utf-8'): Page => ({
  headers: { 'content-type': `text/html${charset}` },
  body,
});
export const redirect = (location: string): Page => ({ status: 302, headers: { location } });
export const article = (title: string, paragraphs: string[]) =>
  html(`<!doctype html><html><head><title>${title}</title><script>track()</script></head><body>
    <nav><a href="/">Home menu</a></nav><article>${paragraphs.map((text) => `<p>${text}</p>`).join('')}</article>
    <footer>Copyright footer</footer></body></html>`);

/** Each engine's markup for one result at `link`, after one of the engine's own. */
export const resultPages = {
  bing: (link: string) =>
    html(`<ol><li class="b_algo"><h2><a href="https://www.bing.com/videos">Videos</a></h2></li>
      <li class="b_algo"><h2><a href="https://www.bing.com/ck/a?p=1&amp;u=a1${Buffer.from(link).toString('base64url')}">
      Tides &amp; <strong>moon</strong></a></h2><div><p>From Bing</p></div></li></ol>`),
  '360': (link: string) =>
    html(`<ul><li class="res-list"><h3><a href="https://www.so.com/link?m=1">Advert</a></h3></li>
      <li class="res-list res-rich"><h3><a href="https://www.so.com/link?m=2" data-mdurl="${link}">Tides &amp; moon</a></h3>
      <p>Date</p><p class="res-desc">From 360</p></li></ul>`),
  baidu: (link: string) =>
    html(`<div class="result c-container"><h3><a href="http://www.baidu.com/link?url=1">Advert</a></h3></div>
      <div class="result c-container" mu="${link}"><h3><a href="http://www.baidu.com/link?url=2">Tides &amp; moon</a></h3>
      <span class="date">Date</span><span class="content-right_8Zs40">From Baidu</span></div>`),
};

/** Sites and search engines on loopback, by path. A route that returns nothing leaves the response to itself. */
export async function startWeb(routes: Record<string, Route> = {}) {
  const requests: Exchange[] = [];
  const server = await serveLoopback((exchange) => {
    requests.push(exchange);
    const route = routes[exchange.url.pathname] ?? { status: 404 };
    const page = typeof route === 'function' ? route(exchange) : route;
    if (page) exchange.response.writeHead(page.status ?? 200, page.headers).end(page.body);
  });
  onTestFinished(() => server.close());
  const engines = ['bing', '360', 'baidu'].map((engine) => ({ engine, baseUrl: `${server.url}/${engine}` }));
  return {
    url: server.url,
    routes,
    requests,
    paths: () => requests.map(({ url }) => url.pathname),
    /** Keys lack `wechat.`. */
    settings: { 'web.searchEngines': engines, 'web.privateOrigins': [server.url] },
  };
}
