import { homedir, release } from 'node:os';
import type { Services } from '../../commands/services.ts';
import { declarations } from '../../settings/declarations.ts';
import { settingKeys } from '../../settings/settings.ts';
import { redact } from '../../text/redact.ts';

/** For a bug report: versions, states and counts. It holds no message, contact or project name. */
export function diagnostics({ bridge, models, version }: Services): string {
  const { settings, channels, contacts, outbox, projects, turns } = bridge;
  const changed = settingKeys.filter(
    (key) => JSON.stringify(settings.get(key)) !== JSON.stringify(declarations[key].default),
  );
  const waiting = contacts.list().reduce((sum, { id }) => sum + outbox.standing(id).waiting, 0);
  const lines = [
    `WeChat Bridge ${version}, Node ${process.versions.node}, ${process.platform} ${release()} ${process.arch}`,
    ...channels
      .statuses()
      .map(({ id, status }) => `Channel ${id}: ${status.state}${'cause' in status ? `, ${status.cause}` : ''}`),
    ...models.health().map((model) => `Model ${model.ref}: ${'fault' in model ? model.fault : model.state}`),
    `Contacts: ${contacts.list().length}, open projects: ${projects.open.length}`,
    `Running turns: ${turns.running.length}, waiting sends: ${waiting}`,
    ...changed.map((key) => `wechat.${key}: ${outline(settings.get(key))}`),
    ...settings.problems().map(({ key, message }) => `wechat.${key} is invalid: ${message}`),
  ];
  return redact(lines.join('\n')).replaceAll(homedir(), '~');
}

/** Text, lists and objects may hold ids, prompts and private addresses, which no pattern would find. */
function outline(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return Array.isArray(value) ? `${value.length} listed` : 'changed';
}
