import * as vscode from 'vscode';
import type { ChannelStatus } from '../../channels/channel.ts';
import type { OptionalChannelId, SecretName } from '../../channels/optional/secrets.ts';
import type { SettingKey, SettingValue } from '../../settings/declarations.ts';
import { channelName } from '../shared/channel-names.ts';

type KeyOf<Value> = { [Key in SettingKey]: SettingValue<Key> extends Value ? Key : never }[SettingKey];
export type TextKey = Extract<KeyOf<string>, `channels.${string}`>;

/** What Set Up Channel asks, in this order. */
export interface ChannelForm {
  id: OptionalChannelId;
  name: string;
  summary: string;
  automatesWeChat: boolean;
  switch: Extract<KeyOf<boolean>, `channels.${string}.enabled`>;
  addresses: { key: TextKey; title: string }[];
  /** Where the service keeps its secrets, which need not be typed once this is given. */
  path?: { key: TextKey; title: string; prompt: string };
  secrets: { name: SecretName; title: string }[];
}

export function channelForms(): ChannelForm[] {
  return [
    {
      id: 'wechat-ai',
      name: channelName('wechat-ai'),
      summary: vscode.l10n.t('A personal WeChat account, through the wechat-ai container'),
      automatesWeChat: true,
      switch: 'channels.wechatAi.enabled',
      addresses: [{ key: 'channels.wechatAi.url', title: vscode.l10n.t('The address of its MCP server') }],
      path: {
        key: 'channels.wechatAi.envFile',
        title: vscode.l10n.t('The path of its .env file'),
        prompt: vscode.l10n.t('It gives the token and the received files. Leave it empty to do without.'),
      },
      secrets: [{ name: 'token', title: vscode.l10n.t('The MCP token') }],
    },
    {
      id: 'reader-hook',
      name: channelName('reader-hook'),
      summary: vscode.l10n.t('A personal WeChat account on Windows, through WeChatAgent'),
      automatesWeChat: true,
      switch: 'channels.readerHook.enabled',
      addresses: [
        { key: 'channels.readerHook.readerUrl', title: vscode.l10n.t('The address of the Reader') },
        { key: 'channels.readerHook.hookUrl', title: vscode.l10n.t('The address of the Hook') },
      ],
      path: {
        key: 'channels.readerHook.workspace',
        title: vscode.l10n.t("The path of WeChatAgent's data/workspace folder"),
        prompt: vscode.l10n.t('It gives both tokens and lets files be sent. Leave it empty to do without.'),
      },
      secrets: [
        { name: 'readerToken', title: vscode.l10n.t("The Reader's token") },
        { name: 'hookToken', title: vscode.l10n.t("The Hook's token") },
      ],
    },
    {
      id: 'dsh',
      name: channelName('dsh'),
      summary: vscode.l10n.t('A bot on a DSH Chat server'),
      automatesWeChat: false,
      switch: 'channels.dsh.enabled',
      addresses: [{ key: 'channels.dsh.url', title: vscode.l10n.t('The address of the DSH Chat server') }],
      secrets: [{ name: 'aiKey', title: vscode.l10n.t("The bot's AI key") }],
    },
  ];
}

export function statusText(status: ChannelStatus | undefined): string {
  if (status?.state === 'retrying') return status.cause;
  return {
    off: vscode.l10n.t('switched off'),
    'logged-out': vscode.l10n.t('logged out'),
    connecting: vscode.l10n.t('connecting'),
    connected: vscode.l10n.t('connected'),
    expired: vscode.l10n.t('login ended'),
  }[status?.state ?? 'off'];
}
