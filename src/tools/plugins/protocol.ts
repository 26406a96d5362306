import type { JsonObject } from '../../models/json.ts';
import type { ExternalSpec } from './external-tool.ts';
import type { Plugin } from './manifest.ts';

export interface PluginJob extends Plugin {
  dataDir: string;
}

/** The second argument of a tool's `run`. */
export interface Runtime {
  pluginId: string;
  talker: string;
  kind: 'private' | 'group';
  conversationId: string;
  senderWxid: string;
  senderName: string;
}

/** What the plugin's thread does for the bridge. */
export interface PluginSide {
  setUp(): Promise<ExternalSpec[]>;
  /** Returns JSON. */
  run(name: string, input: JsonObject, runtime: Runtime): Promise<string>;
  destroy(): Promise<void>;
}

/** What the bridge does for a plugin. The arguments come from the plugin's code, unchecked. */
export interface BridgeSide {
  log(message: string, level: unknown): void;
  chat(messages: unknown, options: unknown): Promise<{ content: string }>;
  generateImage(prompt: unknown, options: unknown): Promise<{ success: true; path: string }>;
  sendText(talker: unknown, text: unknown): Promise<void>;
  sendImageFile(talker: unknown, path: unknown): Promise<void>;
  getSessions(): Promise<{ talker: string; name: string; kind: Runtime['kind'] }[]>;
}
