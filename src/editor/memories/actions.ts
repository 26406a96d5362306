import * as vscode from 'vscode';
import { DAY_MS } from '../../base/clock.ts';
import type { MemoryView } from '../../features/memory/api.ts';
import { refusalOf } from '../../memory/facts.ts';
import { fadesAt } from '../../memory/forgetting.ts';
import type { Scope } from '../../memory/memory.ts';
import type { BridgeClient } from '../client.ts';
import type { FeatureContext } from '../feature.ts';
import { confirm, notify, withProgress } from '../shared/notify.ts';
import { pick, pickContact } from '../shared/pick.ts';
import type { MemoryNode, ScopeNode } from './tree.ts';
import { importanceLevels, importanceName, refusalText } from './wording.ts';

type Target = Pick<MemoryNode, 'memory'>;

export function registerMemoryActions(context: FeatureContext): void {
  const api = context.client.api.memory;

  context.command('wechat.memory.add', async (node?: Partial<ScopeNode>) => {
    const scope = node?.scope ?? (await pickScope(context.client));
    const text = scope && (await askForText(vscode.l10n.t('Add Memory'), ''));
    const importance = text ? await pickImportance(undefined) : undefined;
    if (scope && text && importance !== undefined) await api.add(scope, { text, importance });
  });
  context.command('wechat.memory.edit', async ({ memory }: Target) => {
    const text = await askForText(vscode.l10n.t('Edit Memory'), memory.text);
    if (text !== undefined) await api.edit(memory.id, { text });
  });
  context.command('wechat.memory.editTags', async ({ memory }: Target) => {
    const title = vscode.l10n.t('Tags, separated by commas');
    const tags = await vscode.window.showInputBox({ title, value: memory.tags.join(', ') });
    if (tags !== undefined) await api.edit(memory.id, { tags: tags.split(/[,，、]/) });
  });
  context.command('wechat.memory.editImportance', async ({ memory }: Target) => {
    const importance = await pickImportance(memory);
    if (importance !== undefined) await api.edit(memory.id, { importance });
  });
  context.command('wechat.memory.pin', ({ memory }: Target) => api.edit(memory.id, { pinned: true }));
  context.command('wechat.memory.unpin', ({ memory }: Target) => api.edit(memory.id, { pinned: false }));
  context.command('wechat.memory.forget', ({ memory }: Target) => api.forget(memory.id));
  context.command('wechat.memory.restore', ({ memory }: Target) => api.restore(memory.id));

  context.command('wechat.memory.delete', async ({ memory }: Target) => {
    const isSure = await confirm(
      vscode.l10n.t('Delete the memory "{0}"?', memory.text),
      vscode.l10n.t(
        'It cannot be restored. What you and the model said about it stays in your sessions until you delete them.',
      ),
      vscode.l10n.t('Delete'),
    );
    if (isSure) await api.delete(memory.id);
  });
  context.command('wechat.memory.clear', async ({ scope }: ScopeNode) => {
    const isSure = await confirm(
      vscode.l10n.t('Forget all {0} memories here?', scope.active),
      vscode.l10n.t('They go to the archive, from which you can restore them.'),
      vscode.l10n.t('Forget All'),
    );
    if (isSure) await api.clear(scope.id);
  });
  context.command('wechat.memory.mergeDuplicates', async ({ scope }: ScopeNode) => {
    const merged = await withProgress(vscode.l10n.t('Looking for duplicates…'), () => api.mergeDuplicates(scope.id));
    notify('info', vscode.l10n.t('Duplicates merged: {0}.', merged));
  });
  context.command('wechat.memory.rebuildProfile', ({ scope }: ScopeNode) =>
    withProgress(vscode.l10n.t('Writing the profile…'), () => api.rebuildProfile(scope.id)),
  );
}

async function pickScope(client: BridgeClient): Promise<Scope | undefined> {
  const contact = await pickContact(client);
  if (!contact) return undefined;
  const contactId = contact.id;
  if (contact.isGroup) return { contactId, kind: 'chat', key: '' };
  // A private chat's id is its channel and then its speaker.
  const own: Scope = { contactId, kind: 'speaker', key: contactId.slice(contact.channel.length + 1) };
  const projects =
    contact.role === 'guest' ? [] : (await client.api.projects.list()).filter(({ open, name }) => open && name);
  if (projects.length === 0) return own;
  return pick<Scope>(vscode.l10n.t('Add Memory'), [
    { label: vscode.l10n.t('About this person'), value: own },
    ...projects.map(({ id, name }) => ({ label: name, value: { contactId, kind: 'project' as const, key: id } })),
  ]);
}

async function askForText(title: string, value: string): Promise<string | undefined> {
  const validateInput = (text: string): string | undefined => {
    const refusal = refusalOf({ text });
    return refusal && refusalText(refusal);
  };
  return vscode.window.showInputBox({ title, value, validateInput, ignoreFocusOut: true });
}

function pickImportance(memory: MemoryView | undefined): Promise<number | undefined> {
  const choices = importanceLevels().map(({ name, typical }) => {
    const lifetime = fadesAt({ importance: typical, pinned: false, reviews: 0, reviewedAt: 0, occurredAt: 0 });
    return {
      label: name,
      description:
        lifetime === undefined
          ? vscode.l10n.t('never fades, and goes with every message')
          : vscode.l10n.t('fades after {0} days without a recall', Math.round(lifetime / DAY_MS)),
      current: memory && name === importanceName(memory),
      value: typical,
    };
  });
  return pick(vscode.l10n.t('How important is it?'), choices);
}
