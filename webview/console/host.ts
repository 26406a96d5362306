import { createContext } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { describeError } from '../../src/base/errors.ts';
import type { ConsoleContract, ConsoleState, ConsoleTopic } from '../../src/editor/console/requests.ts';
import type { Request } from '../connect.ts';

type Requests = ConsoleContract['requests'];
export type Answer<Name extends keyof Requests> = Awaited<ReturnType<Requests[Name]>>;

export interface Host extends ConsoleState {
  request: Request<ConsoleContract>;
}

export const HostContext = createContext<Host | undefined>(undefined);

function useHost(): Host {
  const host = useContext(HostContext);
  if (!host) throw new Error('The page has no host.');
  return host;
}

export function useRequest(): Host['request'] {
  return useHost().request;
}

/** Asks, and asks again when a topic or an argument changes. Changes that come during a request share the next one. */
export function useQuery<Name extends keyof Requests>(
  topics: ConsoleTopic[],
  name: Name,
  ...args: Parameters<Requests[Name]>
): { value?: Answer<Name>; problem?: string } {
  const { request, revisions } = useHost();
  const [result, setResult] = useState<{ value?: Answer<Name>; problem?: string }>({});
  const queue = useRef(Promise.resolve());
  useLayoutEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      if (!isWanted) return;
      await request(name, ...args).then(
        (value) => setResult({ value }),
        (error: unknown) => setResult(({ value }) => ({ value, problem: describeError(error) })),
      );
    });
    return () => void (isWanted = false);
  }, [JSON.stringify(args), ...topics.map((topic) => revisions[topic])]);
  return result;
}

export interface Action {
  run: (work: () => Promise<unknown>) => void;
  isBusy: boolean;
  problem: string | undefined;
}

/** Something the user set off, and how it went. */
export function useAction(): Action {
  const [status, setStatus] = useState<Omit<Action, 'run'>>({ isBusy: false, problem: undefined });
  const run: Action['run'] = (work) => {
    setStatus({ isBusy: true, problem: undefined });
    work().then(
      () => setStatus({ isBusy: false, problem: undefined }),
      (error: unknown) => setStatus({ isBusy: false, problem: describeError(error) }),
    );
  };
  return { ...status, run };
}

/** State that is still there after the page was hidden. Never use it for a key. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const { kept, request } = useHost();
  const [value, setValue] = useState((kept[name] ?? initial) as T);
  const keep = (next: T): void => {
    setValue(next);
    kept[name] = next;
    void request('keep', name, next);
  };
  return [value, keep];
}
