import { serveLoopback } from '../../simulators/loopback.ts';

/** Stands in for WeChat until a test names a simulator, so that no test can reach the live service. */
export async function startOfflineService() {
  const server = await serveLoopback(async ({ response }) => void response.writeHead(503).end());
  return {
    settings: { 'wechat.ilink.baseUrl': server.url, 'wechat.ilink.cdnBaseUrl': server.url },
    close: () => server.close(),
  };
}
