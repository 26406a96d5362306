import type { Agent } from '../agents/agent.ts';
import type { Secrets } from '../base/secrets.ts';
import type { Bridge } from '../bridge/bridge.ts';
import type { Embeddings } from '../models/embeddings.ts';
import type { ModelRegistry } from '../models/registry.ts';
import type { Http } from '../net/http.ts';
import type { EditorLmTools } from '../tools/lm-tools.ts';

/** What a feature is started with. Starting does no slow work: the first poll waits for it. */
export interface FeatureParts {
  bridge: Bridge;
  models: ModelRegistry;
  embeddings: Embeddings;
  builtinAgent: Agent;
  http: Http;
  secrets: Secrets;
  version: string;
  /** The leading window's. */
  lmTools: EditorLmTools | undefined;
}

export interface StartedFeature<Api> {
  /** Its part of the bridge's API: async methods on plain JSON. */
  api: Api;
  /** Called once `bridge.closing` has aborted, while the store is still open. */
  stop(): void | Promise<void>;
}
