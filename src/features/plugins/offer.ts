import type { Feature } from '../../bridge/feature.ts';
import { enabledLmTools } from '../../tools/lm-tools.ts';
import type { Tool } from '../../tools/tool.ts';
import type { FeatureParts } from '../parts.ts';
import type { McpServers } from './mcp-servers.ts';
import type { Plugins } from './plugins.ts';

/** Providers refuse a request with more. */
const MAX_TOOLS = 128;

/** Gives a turn the tools of plugins, MCP servers and VS Code. Those that have to be left out go into `leftOut`. */
export function externalTools(
  { bridge, lmTools }: FeatureParts,
  plugins: Plugins,
  servers: McpServers,
  leftOut: WeakSet<Tool>,
): Feature {
  const { settings, features, desk } = bridge;
  const feature: Feature = {
    name: 'plugins and MCP servers',
    async tools(scope) {
      const granted = settings.get('tools.guestTools');
      if (scope.confined && granted.length === 0) return [];
      const sources = [...(await plugins.sourcesFor(scope.contact.id)), ...servers.sources().values()];
      const offered = [
        ...(await Promise.all(sources.map((source) => source.toolsForTurn()))).flat(),
        ...(lmTools ? enabledLmTools(bridge, lmTools) : []),
      ].filter(({ name }) => !scope.confined || granted.includes(name));
      if (offered.length === 0) return [];

      // Two tools of one name fail the whole request, and a built-in name carries trust that a plugin has not earned.
      const builtIn = await features.collect((other) => (other === feature ? undefined : other.tools?.(scope)));
      const taken = new Set(builtIn.flat().map(({ name }) => name));
      return offered.filter((tool) => {
        const fits = !taken.has(tool.name) && taken.size < MAX_TOOLS;
        if (fits === leftOut.has(tool)) desk.changed('plugins');
        if (fits) leftOut.delete(tool);
        else leftOut.add(tool);
        taken.add(tool.name);
        return fits;
      });
    },
  };
  return feature;
}
