import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import { MINUTE_MS } from '../../base/clock.ts';
import type { Plugin } from '../../tools/plugins/manifest.ts';
import { type Call, type Run, Source } from '../../tools/plugins/source.ts';
import type { FeatureParts } from '../parts.ts';
import { pluginParts } from './services.ts';

/** Longer than any call may take, so that only an unused thread ends. */
const GUEST_IDLE_MS = 61 * MINUTE_MS;

/** The owner's chats share one run of a plugin. Each guest and group gets its own, with its own memory and data. */
export function pluginSource(parts: FeatureParts, plugin: Plugin): Source {
  const { dataFolder, desk, clock, contacts } = parts.bridge;
  const safeId = /^[\w-]+$/.test(plugin.id) ? plugin.id : createHash('sha256').update(plugin.id).digest('hex');

  async function connect(run: Run, onlyChat?: string): Promise<Call> {
    const name = onlyChat === undefined ? safeId : `${safeId}@${basename(contacts.folderOf(onlyChat))}`;
    const job = { ...plugin, dataDir: join(dataFolder, 'plugin-data', name) };
    const { connectPlugin } = await import('../../tools/plugins/connect.ts');
    return connectPlugin(pluginParts(parts, job, onlyChat, run.ended), run);
  }

  const sourceOf = (start: (run: Run) => Promise<Call>): Source =>
    new Source({
      ...parts.bridge,
      label: `Plugin ${plugin.id}`,
      prefix: '',
      connect: start,
      changed: () => desk.changed('plugins'),
    });

  return sourceOf(async (run) => {
    const guests = new Map<string, { source: Source; idle?: Disposable }>();
    const dismiss = (contactId: string): void => {
      guests.get(contactId)?.source.stop();
      guests.get(contactId)?.idle?.[Symbol.dispose]();
      guests.delete(contactId);
    };
    run.ended.addEventListener('abort', () => [...guests.keys()].forEach(dismiss));
    const callAsOwner = await connect(run);

    return (name, input, context) => {
      const { confined, contactId } = context;
      if (!confined) return callAsOwner(name, input, context);
      const guest = guests.get(contactId) ?? { source: sourceOf((own) => connect(own, contactId)) };
      guests.set(contactId, guest);
      guest.idle?.[Symbol.dispose]();
      guest.idle = clock.after(GUEST_IDLE_MS, () => dismiss(contactId));
      return guest.source.call(name, input, context);
    };
  });
}
