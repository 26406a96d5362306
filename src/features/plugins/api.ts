/** A plugin, an MCP server, or the tools that other extensions give VS Code. */
export interface PluginView {
  kind: 'plugin' | 'mcp' | 'editor';
  /** Unique within its kind. */
  id: string;
  name: string;
  description: string;
  /** `idle` is enabled, and starts with the next message that can use it. */
  state: 'off' | 'idle' | 'starting' | 'ready' | 'failed';
  /** Why it failed, or why some of its tools are missing. */
  failure: string | undefined;
  /** As the model and `wechat.tools.guestTools` name them. Known once it has started. */
  tools: string[];
  /** A plugin's folder. */
  folder: string | undefined;
}

/** Changes are announced under the topic `plugins`. */
export interface PluginsApi {
  /** With a contact, `off` means off in that chat. */
  list(contactId?: string): Promise<PluginView[]>;
  /** Switches a plugin for one chat, or without a contact for every chat that has made no choice. */
  setEnabled(pluginId: string, enabled: boolean, contactId?: string): Promise<void>;
  /** Starts a plugin or an MCP server anew. */
  restart(kind: PluginView['kind'], id: string): Promise<void>;
  /** Scaffolds and enables a plugin, and returns the path of its index.mjs. */
  create(pluginId: string): Promise<string>;
}
