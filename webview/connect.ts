import type { HostMessage, PageContract, PageMessage } from '../src/editor/webview/protocol.ts';

declare function acquireVsCodeApi(): { postMessage(message: PageMessage): void };

export type Request<Contract extends PageContract> = <Name extends keyof Contract['requests'] & string>(
  name: Name,
  ...args: Parameters<Contract['requests'][Name]>
) => Promise<Awaited<ReturnType<Contract['requests'][Name]>>>;

/** The page's end of a `Page`: it hears each new state, and gets a way to make requests. */
export function connect<Contract extends PageContract>(render: (state: Contract['state']) => void): Request<Contract> {
  const host = acquireVsCodeApi();
  const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  let lastId = 0;

  window.addEventListener('message', ({ data: message }: MessageEvent<HostMessage<Contract['state']>>) => {
    if (message.type === 'state') return render(message.state);
    if (message.type === 'result') waiting.get(message.id)?.resolve(message.value);
    else waiting.get(message.id)?.reject(new Error(message.message));
    waiting.delete(message.id);
  });
  host.postMessage({ type: 'ready' });

  return (name, ...args) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      host.postMessage({ type: 'request', id: lastId, name, args });
    });
}
