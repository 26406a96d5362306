import type { Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import type { Secrets } from '../base/secrets.ts';
import type { Http } from '../net/http.ts';
import type { Settings } from '../settings/settings.ts';
import type { Channel } from './channel.ts';

export interface ChannelParts {
  http: Http;
  secrets: Secrets;
  settings: Settings;
  clock: Clock;
  log: Log;
  version: string;
}

export function otherChannels(_parts: ChannelParts): Channel[] {
  return [];
}
