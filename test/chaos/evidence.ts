/** What was seen from outside the bridge: at the service, at the model, on the phones and on disk. */
export interface Evidence {
  /** Numbered from 1. */
  messages: Message[];
  /** In order of arrival. */
  polls: Poll[];
  /** In the order in which the phones got them. */
  outputs: Output[];
  requests: TurnRequest[];
  /** How often each message's command ran, and for which ones the user said yes. */
  runs: Map<number, number>;
  allowed: Set<number>;
  /** By window. Times are `performance.now()`. */
  ends: Map<string, End>;
  storeFaults: string[];
  crashes: string[];
  breaches: string[];
  /** Chats in which a swallowed answer did not show at the desk as unconfirmed. */
  falselyConfirmed: string[];
}

export interface Message {
  id: number;
  chat: string;
  /** A `nudge` is a yes, a no or `/more`, none of which is owed an answer of its own. */
  kind: 'prompt' | 'command' | 'nudge';
  at: number;
}

export interface Poll {
  chat: string;
  window: string;
  at: number;
  cursor: string;
  /** Set when the service's reply left with messages in it. */
  batch?: { messages: number[]; cursor: string };
}

export interface Output {
  chat: string;
  at: number;
  /** For a file that the service swallowed, empty. */
  text: string;
  isFile: boolean;
  /** The service took it and never showed it: with no id in its reply, or with one that a refusal had used up. */
  swallowed?: 'without-id' | 'with-id';
}

export interface TurnRequest {
  at: number;
  /** The latest messages in the conversation, and those at its end that have no answer yet. */
  history: number[];
  pending: number[];
  /** The model failed it on purpose. */
  failed: boolean;
}

export interface End {
  at: number;
  how: 'killed' | 'closed';
  frozen?: boolean;
  diskFull: boolean;
}

export const noEvidence = (): Evidence => ({
  messages: [],
  polls: [],
  outputs: [],
  requests: [],
  runs: new Map(),
  allowed: new Set(),
  ends: new Map(),
  storeFaults: [],
  crashes: [],
  breaches: [],
  falselyConfirmed: [],
});
