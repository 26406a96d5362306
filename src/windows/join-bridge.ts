import type { BridgeApi } from '../app/api.ts';
import type { Host, Windows } from '../app/host.ts';
import { loadBridge } from '../app/load.ts';
import { loginSecretName, readAhead } from '../app/login-secret.ts';
import type { WindowApi } from '../app/window-api.ts';
import type { Subscribe } from '../base/emitter.ts';
import { withReadDeadline } from '../base/secrets.ts';
import { StoreError } from '../store/store.ts';
import { joinWindows } from './group.ts';
import type { Peers } from './peers.ts';

export interface Membership {
  /** The same in every window. */
  api: BridgeApi;
  isLeader(): boolean;
  onLeaderChange: Subscribe<void>;
  leave(): Promise<void>;
}

/** Makes a window part of the bridge: it runs the bridge if no other does, and otherwise reaches the one that does. */
export function joinBridge(host: Host): Membership {
  const { dataFolder, log, clock, window } = host;
  let alerted = false;
  const group = joinWindows<BridgeApi, WindowApi>({
    folder: dataFolder,
    log,
    clock,
    windowApi: window,
    async lead(peers) {
      const secrets = readAhead(withReadDeadline(host.secrets, clock), loginSecretName(dataFolder));
      const { startBridge } = await loadBridge();
      try {
        return await startBridge({ ...host, secrets }, windowsOf(peers));
      } catch (error) {
        if (error instanceof StoreError && !alerted) {
          alerted = true;
          await window.notify({ type: 'alert', alert: { kind: 'store', fault: error.fault, path: error.path } });
        }
        throw error;
      }
    },
  });
  return {
    api: group.leader,
    isLeader: () => group.isLeader,
    onLeaderChange: group.onLeaderChange,
    leave: () => group.leave(),
  };
}

function windowsOf(peers: Peers<WindowApi>): Windows {
  return {
    all: () => peers.windows().map(({ api }) => api),
    onChange(listener) {
      const watches = [peers.onJoin(listener), peers.onLeave(listener)];
      return { [Symbol.dispose]: () => watches.forEach((watch) => watch[Symbol.dispose]()) };
    },
  };
}
