import type { Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import type { Secrets } from '../base/secrets.ts';
import type { ProxySettings } from '../net/proxy.ts';
import type { Settings } from '../settings/settings.ts';
import type { EditorLmTools } from '../tools/lm-tools.ts';
import type { WindowApi } from './window-api.ts';

/** What a window gives the bridge to run on. */
export interface Host {
  dataFolder: string;
  version: string;
  settings: Settings;
  secrets: Secrets;
  log: Log;
  clock: Clock;
  proxy: () => ProxySettings;
  window: WindowApi;
  lmTools?: EditorLmTools;
}

/** The open windows, the leader's own included. */
export interface Windows {
  all(): WindowApi[];
  onChange(listener: () => void): Disposable;
}
