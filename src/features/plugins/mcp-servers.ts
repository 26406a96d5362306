import { inStretches } from '../../base/in-stretches.ts';
import type { McpServerSettings } from '../../settings/groups/plugins.ts';
import { Roster } from '../../tools/plugins/roster.ts';
import { Source } from '../../tools/plugins/source.ts';
import type { FeatureParts } from '../parts.ts';

/** One connection for each entry of `wechat.mcpServers`, shared by all chats. */
export class McpServers {
  readonly #parts: FeatureParts;
  readonly #running = new Roster<Source>();

  constructor(parts: FeatureParts) {
    this.#parts = parts;
  }

  /** By name, as the settings are now. */
  sources(): Map<string, Source> {
    const { settings, desk, closing } = this.#parts.bridge;
    const wanted = Object.entries(settings.get('mcpServers')).filter(
      ([, { disabled }]) => !disabled && !closing.aborted,
    );
    if (this.#running.match(new Map(wanted), (name, entry) => this.#source(name, entry))) desk.changed('plugins');
    return this.#running.members();
  }

  stop(): void {
    this.#running.clear();
  }

  #source(name: string, entry: McpServerSettings): Source {
    const { bridge, http, secrets, version } = this.#parts;
    return new Source({
      ...bridge,
      label: `MCP server ${name}`,
      prefix: `${name}__`,
      changed: () => bridge.desk.changed('plugins'),
      async connect(run) {
        const { connectMcp } = await inStretches(
          () => import('@modelcontextprotocol/sdk/types.js'),
          () => import('../../tools/mcp/transport.ts'),
          () => import('../../tools/mcp/connect.ts'),
        );
        return connectMcp({ ...bridge, http, secrets, version }, name, entry, run);
      },
    });
  }
}
