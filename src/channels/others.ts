import { SECOND_MS } from '../base/clock.ts';
import type { Channel } from './channel.ts';
import type { ChannelParts } from './optional/backend.ts';
import { type ChannelSpec, OptionalChannel } from './optional/channel.ts';

const MB = 1024 * 1024;
/** An automated personal account should not write faster than a person could. */
const HUMAN_PACE = { sends: 1, perMs: 1.2 * SECOND_MS };
const PLAIN = { markdown: false, files: true, voiceBubbles: false, deduplicatesSends: false };

/** The channels beside iLink. The code of each is loaded only once it is switched on. */
export function otherChannels(parts: ChannelParts): Channel[] {
  const specs: ChannelSpec[] = [
    {
      id: 'wechat-ai',
      limits: { maxChars: 1500, maxFileBytes: 10 * MB, pace: HUMAN_PACE },
      abilities: { ...PLAIN, voiceBubbles: true },
      switch: 'channels.wechatAi.enabled',
      route: ['channels.wechatAi.url', 'channels.wechatAi.envFile', 'channels.wechatAi.ownId'],
      load: async () => (await import('./wechat-ai/backend.ts')).WechatAiBackend,
    },
    {
      id: 'reader-hook',
      // The Hook takes 16,000 bytes of text, and the Reader passes on files of up to 50 MB.
      limits: { maxChars: 4000, maxFileBytes: 50 * MB, pace: HUMAN_PACE },
      abilities: PLAIN,
      switch: 'channels.readerHook.enabled',
      route: ['channels.readerHook.readerUrl', 'channels.readerHook.workspace'],
      load: async () => (await import('./reader-hook/backend.ts')).ReaderHookBackend,
    },
    {
      id: 'dsh',
      // The service publishes no limits, so these are modest ones.
      limits: { maxChars: 2000, maxFileBytes: 0, pace: { sends: 2, perMs: 2 * SECOND_MS } },
      abilities: { ...PLAIN, files: false },
      switch: 'channels.dsh.enabled',
      route: ['channels.dsh.url', 'channels.dsh.webSocket'],
      load: async () => (await import('./dsh/backend.ts')).DshBackend,
    },
  ];
  return specs.map((spec) => new OptionalChannel(spec, parts));
}
