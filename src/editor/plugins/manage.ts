import { join } from 'node:path';
import * as vscode from 'vscode';
import { isAdmitted } from '../../bridge/access.ts';
import type { PluginView } from '../../features/plugins/api.ts';
import type { BridgeClient } from '../client.ts';
import { contactName } from '../shared/names.ts';
import { notify } from '../shared/notify.ts';
import { type Choice, pick } from '../shared/pick.ts';

type Step = Choice<() => unknown>;

export async function managePlugins(client: BridgeClient): Promise<void> {
  const views = await client.api.plugins.list();
  if (views.length === 0) {
    const create = { title: vscode.l10n.t('New Plugin'), command: 'wechat.newPlugin' };
    return notify('info', vscode.l10n.t('There are no plugins or MCP servers yet.'), create);
  }
  const view = await pick(
    vscode.l10n.t('Manage Plugins'),
    views.map((each) => ({
      label: each.name,
      description: each.kind === 'mcp' ? `MCP · ${stateName(each)}` : stateName(each),
      detail: each.failure ?? (each.tools.join(', ') || each.description),
      value: each,
    })),
  );
  if (view?.kind === 'editor') await vscode.commands.executeCommand('wechat.chooseEditorTools');
  else if (view) await (await pick(view.name, await stepsFor(client, view)))?.();
}

function stateName({ state }: PluginView): string {
  return {
    off: vscode.l10n.t('switched off'),
    idle: vscode.l10n.t('not started yet'),
    starting: vscode.l10n.t('starting up'),
    ready: vscode.l10n.t('up and running'),
    failed: vscode.l10n.t('not working'),
  }[state];
}

async function stepsFor(client: BridgeClient, { kind, id, state, folder }: PluginView): Promise<Step[]> {
  const { plugins, contacts } = client.api;
  const steps: Step[] = [];
  if (state !== 'off') steps.push({ label: vscode.l10n.t('Start It Again'), value: () => plugins.restart(kind, id) });
  if (kind === 'mcp') {
    const edit = (): unknown => vscode.commands.executeCommand('workbench.action.openSettings', 'wechat.mcpServers');
    return [...steps, { label: vscode.l10n.t('Edit Its Settings'), value: edit }];
  }
  if (folder) {
    const open = (): unknown => vscode.window.showTextDocument(vscode.Uri.file(join(folder, 'index.mjs')));
    steps.push({ label: vscode.l10n.t('Open Its Code'), value: open });
  }
  steps.push(
    { label: vscode.l10n.t('Switch On by Default'), value: () => plugins.setEnabled(id, true) },
    { label: vscode.l10n.t('Switch Off by Default'), value: () => plugins.setEnabled(id, false) },
  );
  for (const contact of (await contacts.list()).filter(({ role }) => isAdmitted(role))) {
    const isOn = (await plugins.list(contact.id)).some(
      (view) => view.kind === kind && view.id === id && view.state !== 'off',
    );
    const name = contactName(contact);
    const label = isOn ? vscode.l10n.t('Switch Off for {0}', name) : vscode.l10n.t('Switch On for {0}', name);
    const isConfined = contact.isGroup || contact.role === 'guest';
    const description = isConfined ? vscode.l10n.t('gets only the tools in wechat.tools.guestTools') : undefined;
    steps.push({ label, description, value: () => plugins.setEnabled(id, !isOn, contact.id) });
  }
  return steps;
}
