import type { AssistantEntry, Entry, SummaryEntry } from '../store/transcript.ts';

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  system: string;
  summary?: string;
  /** As stored; it is repaired and rendered for the model that gets it. */
  history: readonly Exclude<Entry, SummaryEntry>[];
  tools: readonly ToolSpec[];
  /** The tools stay in the request, for the cache's sake, but may not be called. */
  forbidTools?: boolean;
  /** Said last and never stored. */
  nudge?: string;
  /** Wishes: a model that refuses them is asked again without. */
  sampling?: { maxTokens?: number; temperature?: number };
  signal: AbortSignal;
  /** Gets all the text so far, each time it grows. After a failover it starts again from nothing. */
  onText?(textSoFar: string): void;
}

export type ModelReply = Omit<AssistantEntry, 'type' | 'at'>;

/** A first choice with the user's fallbacks behind it. Once one has answered, it keeps to that one where it can. */
export interface ModelRoute {
  readonly contextWindow: number | undefined;
  /** Throws a `ModelError`, or the signal's reason. */
  complete(request: ModelRequest): Promise<ModelReply>;
}

export interface ModelInfo {
  /** `provider/model`, as in `wechat.model`. */
  ref: string;
  provider: string;
  id: string;
  vision: boolean;
}

export interface Models {
  list(): Promise<ModelInfo[]>;
  /** For one turn or task. Without a choice it starts from `wechat.model`. */
  route(choice?: string): ModelRoute;
}
