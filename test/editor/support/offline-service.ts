import { serveLoopback } from '../../simulators/loopback.ts';

/** Stands in for WeChat and web search until a test names a simulator, so that no test can reach a live service. */
export async function startOfflineService() {
  const server = await serveLoopback(async ({ response }) => void response.writeHead(503).end());
  return {
    settings: {
      'wechat.ilink.baseUrl': server.url,
      'wechat.ilink.cdnBaseUrl': server.url,
      'wechat.web.searchEngines': [{ engine: 'bing', baseUrl: server.url }],
    },
    close: () => server.close(),
  };
}
