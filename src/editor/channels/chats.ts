import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { confirm, notify, withProgress } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';
import { channelForms } from './catalog.ts';

export async function addChat(context: FeatureContext, given: unknown): Promise<void> {
  const { channels } = context.client.api;
  const channelId = await pickChannel(context, given);
  if (channelId === undefined) return;
  const query = await vscode.window.showInputBox({
    title: vscode.l10n.t('Find a chat'),
    prompt: vscode.l10n.t('Type a part of the name of a person or a group.'),
    ignoreFocusOut: true,
  });
  if (query === undefined) return;
  const found = await withProgress(vscode.l10n.t('Searching for chats…'), () => channels.searchChats(channelId, query));
  if (found.length === 0) return notify('info', vscode.l10n.t('No chat matches "{0}".', query));
  const chat = await pick(
    vscode.l10n.t('Which chat should be answered?'),
    found.map((each) => ({
      label: each.name,
      description: each.isGroup ? vscode.l10n.t('Group chat') : vscode.l10n.t('Private chat'),
      detail: each.chatId,
      value: each,
    })),
  );
  if (!chat) return;
  await channels.addChat(channelId, chat);
  notify('info', vscode.l10n.t('{0} is added.', chat.name));
  await showMissingGrants(context, channelId);
}

export async function checkAllowList(context: FeatureContext): Promise<void> {
  if (await showMissingGrants(context, 'reader-hook')) return;
  notify('info', vscode.l10n.t('The Reader passes on every chat that you have added.'));
}

export async function showOwnerCode(context: FeatureContext, given: unknown): Promise<void> {
  const channelId = await pickChannel(context, given);
  if (channelId === undefined) return;
  const code = await context.client.api.channels.issueOwnerCode(channelId);
  const detail = vscode.l10n.t(
    "Send it in a private chat to this channel's account. Whoever does becomes its owner, and can work in your projects.",
  );
  await vscode.window.showInformationMessage(vscode.l10n.t('Owner code: {0}', code), { modal: true, detail });
}

/** The list is the owner's own access control, so the edit is shown and never made. Tells whether there was one. */
async function showMissingGrants({ client }: FeatureContext, channelId: string): Promise<boolean> {
  const edits = await client.api.channels.missingGrants(channelId);
  const [first] = edits;
  if (!first) return false;
  const lines = edits.map(({ name, entry, list }) => vscode.l10n.t('{0}: add {1} to {2}', name, entry, list));
  const detail = [vscode.l10n.t('Edit {0}, then restart the Reader.', first.file), ...lines].join('\n\n');
  if (await confirm(vscode.l10n.t('The Reader does not pass on these chats'), detail, vscode.l10n.t('Copy the Edit'))) {
    await vscode.env.clipboard.writeText(detail);
  }
  return true;
}

/** Asks only when several channels are on. */
async function pickChannel({ settings }: FeatureContext, given: unknown): Promise<string | undefined> {
  if (typeof given === 'string') return given;
  const on = channelForms().filter((form) => settings.get(form.switch));
  if (on.length === 0) {
    const setUp = { title: vscode.l10n.t('Set Up Channel'), command: 'wechat.setUpChannel' };
    notify('info', vscode.l10n.t('This needs wechat-ai, Reader + Hook or DSH Chat, and none is switched on.'), setUp);
  }
  if (on.length <= 1) return on[0]?.id;
  return pick(
    vscode.l10n.t('Which channel?'),
    on.map(({ id, name }) => ({ label: name, value: id })),
  );
}
