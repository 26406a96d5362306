import { serveLoopback } from '../simulators/loopback.ts';

const PARAGRAPH = '<p>The harbour bridge opens at dawn, and the ferries wait in line until the tide has turned.</p>';
const PAGE = `<html><head><title>Harbour</title></head><body><article>${PARAGRAPH.repeat(500)}</article></body></html>`;

/** A SearXNG that finds one page of 50 kB, and that page. */
export async function serveSite() {
  const server = await serveLoopback(({ url, response }) => {
    const results = [{ url: `${url.origin}/page`, title: 'Harbour', content: 'The harbour bridge opens at dawn.' }];
    if (url.pathname === '/page') response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(PAGE);
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results }));
  });
  const settings = {
    'web.searchEngines': [{ engine: 'searxng', baseUrl: server.url }],
    'web.privateOrigins': [server.url],
  };
  return { ...server, settings };
}
