import type { Secrets } from '../../base/secrets.ts';
import { secureAddress } from '../../settings/address.ts';
import type { McpServerSettings } from '../../settings/groups/plugins.ts';
import { containsSecret } from '../../text/redact.ts';

/** `${key}`, or `${key:NAME}` for a server that takes several. */
const PLACEHOLDER = /\$\{(key(?::\w+)?)\}/g;

export function mcpKeyName(serverName: string, key: string): string {
  return `mcp.${serverName}.${key}`;
}

/** The keys that a server's entry asks for. */
export function keysOf(server: McpServerSettings): string[] {
  return [...new Set(Array.from(JSON.stringify(server).matchAll(PLACEHOLDER), ([, key = '']) => key))];
}

export interface KeyedServer {
  server: McpServerSettings;
  /** Takes the keys out of what the server says. */
  mask: (text: string) => string;
}

export async function withKeys(name: string, server: McpServerSettings, secrets: Secrets): Promise<KeyedServer> {
  const [leak] =
    Object.entries({ ...server.env, ...server.headers }).find((pair) => containsSecret(pair.join(': '))) ?? [];
  if (leak) throw new Error(`${leak} holds a key. Write \${key} in its place, and run "WeChat: Set Tool Key".`);

  const values = new Map<string, string>();
  for (const key of keysOf(server)) {
    const value = (key === 'key' && process.env[server.apiKeyEnv ?? '']) || (await secrets.get(mcpKeyName(name, key)));
    if (!value) throw new Error(`\${${key}} has no value. Run "WeChat: Set Tool Key".`);
    values.set(key, value.trim());
  }
  if (values.size > 0 && server.url && !secureAddress.safeParse(server.url).success) {
    throw new Error('A key is sent only to an https:// address, or to this computer.');
  }

  const fill = (text: string): string =>
    text.replaceAll(PLACEHOLDER, (_placeholder, key: string) => values.get(key) ?? '');
  const fillEach = (fields: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(fields).map(([field, text]) => [field, fill(text)]));
  return {
    server: {
      ...server,
      args: server.args.map(fill),
      env: fillEach(server.env),
      headers: fillEach(server.headers),
      url: server.url?.replaceAll(PLACEHOLDER, (placeholder) => encodeURIComponent(fill(placeholder))),
    },
    mask: (text) => [...values.values()].reduce((masked, value) => masked.replaceAll(value, '***'), text),
  };
}
