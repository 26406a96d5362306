import { ReadableStream as WebStream } from 'node:stream/web';
import { homedir } from 'node:os';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { HOUR_MS } from '../../base/clock.ts';
import { webAddress } from '../../net/download.ts';
import type { Http } from '../../net/http.ts';
import type { McpServerSettings } from '../../settings/groups/plugins.ts';
import type { Settings } from '../../settings/settings.ts';
import { childEnvironment } from '../commands/environment.ts';

const STATUSES_WITHOUT_BODY = [204, 205, 304];

export function transportFor(
  { command, args, env, cwd, url, headers }: McpServerSettings,
  { http, settings }: { http: Http; settings: Settings },
  onStderr: (text: string) => void,
): Transport {
  if (url && !command) {
    return new StreamableHTTPClientTransport(webAddress(url), { requestInit: { headers }, fetch: fetchThrough(http) });
  }
  if (!command || url) throw new Error('Give either a command or a url in wechat.mcpServers.');
  const transport = new StdioClientTransport({
    command,
    args,
    env: { ...(childEnvironment(settings) as Record<string, string>), ...env },
    // Never a project by default: npx and python would run what they find there.
    cwd: cwd || homedir(),
    stderr: 'pipe',
  });
  transport.stderr?.on('data', (chunk: Buffer) => onStderr(chunk.toString()));
  return transport;
}

/** So that the user's proxy and the system's certificates apply. */
function fetchThrough(http: Http): FetchLike {
  return async (url, { method = 'GET', headers, body, signal } = {}) => {
    const response = await http.request(url, {
      method,
      headers: Object.fromEntries(new Headers(headers)),
      body: typeof body === 'string' ? body : undefined,
      signal: signal ?? undefined,
      // The event stream is silent for as long as the server has nothing to say.
      stallMs: HOUR_MS,
    });
    const { status } = response;
    const pairs = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
    const init = { status, headers: pairs };
    if (!STATUSES_WITHOUT_BODY.includes(status))
      return new Response(WebStream.from(response.body) as ReadableStream, init);
    response.discard();
    return new Response(null, init);
  };
}
