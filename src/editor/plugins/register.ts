import * as vscode from 'vscode';
import { NEW_PLUGIN_ID } from '../../tools/plugins/scaffold.ts';
import type { BridgeClient } from '../client.ts';
import type { FeatureContext } from '../feature.ts';
import { withoutIcons } from '../shared/literal.ts';
import { notify } from '../shared/notify.ts';
import { setToolKey } from './keys.ts';
import { managePlugins } from './manage.ts';

export function registerPlugins(context: FeatureContext): void {
  const { client } = context;
  context.command('wechat.newPlugin', () => newPlugin(client));
  context.command('wechat.managePlugins', () => managePlugins(client));
  context.command('wechat.chooseEditorTools', () => chooseEditorTools(context));
  context.command('wechat.setToolKey', () => setToolKey(context));

  const told = new Map<string, string | undefined>();
  context.own(client.onChange(['plugins'], () => void context.attempt(() => tellFailures(client, told))));
}

/** Each reason once, however often the start is tried again. */
async function tellFailures(client: BridgeClient, told: Map<string, string | undefined>): Promise<void> {
  for (const { kind, id, name, state, failure } of await client.api.plugins.list()) {
    const key = `${kind} ${id}`;
    if ((state !== 'failed' && state !== 'ready') || told.get(key) === failure) continue;
    told.set(key, failure);
    const manage = { title: vscode.l10n.t('Manage Plugins'), command: 'wechat.managePlugins' };
    if (failure) notify('warning', vscode.l10n.t('{0} has a problem: {1}', name, failure), manage);
  }
}

async function newPlugin(client: BridgeClient): Promise<void> {
  const rule = vscode.l10n.t('An id of 2 to 41 lower-case letters, digits and dashes, such as weather');
  const clean = (text: string): string => text.normalize('NFKC').trim();
  const id = await vscode.window.showInputBox({
    title: vscode.l10n.t('New Plugin'),
    prompt: rule,
    ignoreFocusOut: true,
    validateInput: (text) => (NEW_PLUGIN_ID.test(clean(text)) ? undefined : rule),
  });
  if (id) await vscode.window.showTextDocument(vscode.Uri.file(await client.api.plugins.create(clean(id))));
}

async function chooseEditorTools({ settings }: FeatureContext): Promise<void> {
  const enabled = settings.get('plugins.editorTools');
  const descriptions = new Map(vscode.lm.tools.map(({ name, description }) => [name, description]));
  const items = [...new Set([...enabled, ...descriptions.keys()])].map((name) => ({
    name,
    label: withoutIcons(name),
    detail: withoutIcons(descriptions.get(name) ?? ''),
    picked: enabled.includes(name),
  }));
  if (items.length === 0) return notify('info', vscode.l10n.t('No extension offers language model tools.'));
  const title = vscode.l10n.t('Which tools may the agent call?');
  const chosen = await vscode.window.showQuickPick(items, { title, canPickMany: true, ignoreFocusOut: true });
  if (!chosen) return;
  const names = chosen.map(({ name }) => name);
  await settings.set('plugins.editorTools', names);
}
