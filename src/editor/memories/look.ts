import * as vscode from 'vscode';
import { DAY_MS } from '../../base/clock.ts';
import { DAILY } from '../../bridge/projects.ts';
import type { MemoryApi, MemoryView } from '../../features/memory/api.ts';
import type { FeatureContext } from '../feature.ts';
import { withoutIcons } from '../shared/literal.ts';
import { notify } from '../shared/notify.ts';
import { pick, pickContact } from '../shared/pick.ts';
import type { ScopeNode } from './tree.ts';
import { fromNow, glance, scopeTitle } from './wording.ts';

const MAX_PREVIEWED = 1000;

type Searcher = Omit<Parameters<MemoryApi['search']>[0], 'text'>;

export async function searchMemories(context: FeatureContext, node?: Partial<ScopeNode>): Promise<void> {
  const searcher = await searcherAt(context, node);
  if (!searcher) return;
  const title = vscode.l10n.t('What would the model recall for this message?');
  const text = await vscode.window.showInputBox({ title });
  if (text === undefined) return;
  const found = await context.client.api.memory.search({ ...searcher, text });
  if (found.length === 0) return notify('info', vscode.l10n.t('The model would get no memory with that message.'));
  const choices = found.map((memory) => ({
    label: memory.text,
    detail: glance(memory, context.clock.now()),
    value: memory,
  }));
  const memory = await pick(vscode.l10n.t('The model would get these. Choose one to edit it.'), choices);
  if (memory) await vscode.commands.executeCommand('wechat.memory.edit', { memory });
}

async function searcherAt({ client }: FeatureContext, node?: Partial<ScopeNode>): Promise<Searcher | undefined> {
  const scope = node?.scope;
  const contact = scope
    ? (await client.api.contacts.list()).find(({ id }) => id === scope.contactId)
    : await pickContact(client);
  const contactId = scope?.contactId ?? contact?.id;
  if (contactId === undefined) return undefined;
  const projectId = scope?.kind === 'project' ? scope.key : contact?.projectId;
  return {
    contactId,
    speakerId: scope?.kind === 'speaker' ? scope.key : undefined,
    projectId: projectId === DAILY ? undefined : projectId,
  };
}

export async function previewForgetting({ client: { api }, clock }: FeatureContext): Promise<void> {
  const periods = [
    { days: 1, label: vscode.l10n.t('Within a day') },
    { days: 7, label: vscode.l10n.t('Within a week') },
    { days: 30, label: vscode.l10n.t('Within a month') },
  ];
  const [fading, scopes, contacts] = await Promise.all([
    api.memory.fading({ withinMs: 30 * DAY_MS, limit: MAX_PREVIEWED }),
    api.memory.scopes(),
    api.contacts.list(),
  ]);
  if (fading.length === 0) return notify('info', vscode.l10n.t('Nothing will fade within a month.'));
  const now = clock.now();
  const owners = new Map(scopes.map((scope) => [scope.id, scopeTitle(scope, contacts).label]));
  const byPeriod = Map.groupBy(fading, ({ fadesAt = now }) =>
    periods.find(({ days }) => fadesAt <= now + days * DAY_MS),
  );
  const items = [...byPeriod].flatMap(([period, memories]): (vscode.QuickPickItem & { memory?: MemoryView })[] => [
    { label: period?.label ?? '', kind: vscode.QuickPickItemKind.Separator },
    ...memories.map((memory) => ({
      label: withoutIcons(memory.text),
      description: withoutIcons(`${fromNow(memory.fadesAt ?? now, now)} · ${owners.get(memory.scopeId)}`),
      memory,
    })),
  ]);
  const title = vscode.l10n.t('These fade unless they are recalled. Tick any to pin them.');
  for (const { memory } of (await vscode.window.showQuickPick(items, { title, canPickMany: true })) ?? []) {
    if (memory) await api.memory.edit(memory.id, { pinned: true });
  }
}
