import { createBirpc } from 'birpc';
import type { Call } from './api.ts';
import { HangUp, type Wire } from './wire.ts';

export interface Link {
  call: Call;
  /** Delivers messages until the other end hangs up. Rejects if it breaks the protocol. */
  run(): Promise<void>;
}

/** Calls in both directions over one wire. `peer` names the other end in errors. */
export function createLink(wire: Wire, answer: Call, peer: string): Link {
  let deliver: (message: unknown) => void;
  const rpc = createBirpc<{ call: Call }, { call: Call }, false>(
    { call: answer },
    {
      post: (message) => wire.send(message),
      on: (listener) => (deliver = listener),
      proxify: false,
      // A call may wait for a person or a sleeping computer, and a dead peer shows as a closed socket.
      timeout: -1,
      // A result that cannot be sent comes with its function's name, and birpc then sends the error in its place.
      onGeneralError: (_, functionName) => functionName !== undefined,
    },
  );
  return {
    async call(path, args) {
      if (rpc.$closed) throw new Error(`${peer} has closed`);
      return rpc.$call('call', path, args);
    },
    async run() {
      try {
        for (;;) deliver(await wire.receive());
      } catch (error) {
        if (!(error instanceof HangUp)) throw error;
      } finally {
        void rpc.$rejectPendingCalls(({ reject }) =>
          reject(new Error(`${peer} closed before it answered, so the action may or may not have happened`)),
        );
        rpc.$close();
      }
    },
  };
}
