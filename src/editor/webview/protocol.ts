/** What a page and its host agree on: the state that the host pushes, and the requests that the page may make. */
export interface PageContract {
  state: unknown;
  requests: Record<string, (...args: never[]) => Promise<unknown>>;
}

export type PageMessage =
  /** Sent on every load: a hidden page is thrown away, and messages to a page that is loading are lost. */
  { type: 'ready' } | { type: 'request'; id: number; name: string; args: unknown[] };

export type HostMessage<State> =
  | { type: 'state'; state: State }
  | { type: 'result'; id: number; value: unknown }
  | { type: 'failure'; id: number; message: string };
