import { SECOND_MS } from '../../base/clock.ts';
import { scaffoldPlugin } from '../../tools/plugins/scaffold.ts';
import type { Tool } from '../../tools/tool.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';
import type { PluginsApi, PluginView } from './api.ts';
import { McpServers } from './mcp-servers.ts';
import { externalTools } from './offer.ts';
import { Plugins } from './plugins.ts';
import { editorViews, standingOf } from './views.ts';

/** After the editor's own start-up, and before most first messages. */
const WARM_UP_AFTER_MS = 3 * SECOND_MS;

export type PluginsFeature = StartedFeature<PluginsApi>;

export function startPlugins(parts: FeatureParts): PluginsFeature {
  const { settings, chatSettings, contacts, projects, features, desk, clock } = parts.bridge;
  const plugins = new Plugins(parts);
  const servers = new McpServers(parts);
  const leftOut = new WeakSet<Tool>();
  features.add(externalTools(parts, plugins, servers, leftOut));

  function warmUp(): Promise<void> {
    for (const source of servers.sources().values()) if (source.state === 'idle') source.restart();
    return plugins.refresh();
  }

  const watches = [
    clock.after(WARM_UP_AFTER_MS, () => void warmUp()),
    settings.onChange(() => void warmUp()),
    projects.onChange(() => {
      if (plugins.isInUse) void plugins.refresh();
    }),
  ];

  const api: PluginsApi = {
    async list(contactId) {
      await plugins.refresh();
      const enabled = plugins.enabledIn(contactId);
      const sources = servers.sources();
      const ofPlugins = plugins.all.map(({ id, name, description, folder, problem }): PluginView => {
        const source = contactId === undefined || enabled.includes(id) ? plugins.sourceOf(id) : undefined;
        const standing = standingOf(source, leftOut);
        return {
          kind: 'plugin',
          id,
          name,
          description,
          folder: folder || undefined,
          ...standing,
          failure: standing.failure ?? problem,
        };
      });
      const ofServers = Object.keys(settings.get('mcpServers')).map((id): PluginView => {
        return {
          kind: 'mcp',
          id,
          name: id,
          description: '',
          folder: undefined,
          ...standingOf(sources.get(id), leftOut),
        };
      });
      return [...ofPlugins, ...ofServers, ...editorViews(parts)];
    },

    async setEnabled(pluginId, enabled, contactId) {
      const others = plugins.enabledIn(contactId).filter((id) => id !== pluginId);
      const ids = enabled ? [...others, pluginId] : others;
      if (contactId === undefined) await settings.set('plugins.enabled', ids);
      else chatSettings.set(contacts.get(contactId).id, 'plugins.enabled', ids);
      await plugins.refresh();
      desk.changed('plugins');
    },

    async restart(kind, id) {
      await plugins.refresh();
      if (kind === 'plugin') plugins.sourceOf(id)?.restart();
      if (kind === 'mcp') servers.sources().get(id)?.restart();
    },

    async create(pluginId) {
      const entry = await scaffoldPlugin(plugins.home, pluginId);
      await api.setEnabled(pluginId, true);
      return entry;
    },
  };

  return {
    api,
    stop() {
      for (const watch of watches) watch[Symbol.dispose]();
      plugins.stop();
      servers.stop();
    },
  };
}
