import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Settings } from '../../settings/settings.ts';
import { asFields, asText, type Fields } from '../ilink/wire.ts';
import type { ChannelParts } from '../optional/backend.ts';
import { parseFields } from '../optional/json.ts';
import { findSecret } from '../optional/secrets.ts';

/** WeChatAgent's own files. They hold the owner's access controls, so they are only ever read. */
export function configFile(settings: Settings): string {
  return join(settings.get('channels.readerHook.workspace'), 'config', 'wechatagent.json');
}

export function readerToken({ secrets, settings }: ChannelParts): Promise<string> {
  const elsewhere = async (): Promise<string | undefined> =>
    asText((await readJson(settings, 'state/wechat-io-config.json'))?.reader_token);
  return findSecret(secrets, ['reader-hook', 'readerToken'], elsewhere);
}

export function hookToken({ secrets, settings }: ChannelParts): Promise<string> {
  return findSecret(secrets, ['reader-hook', 'hookToken'], () => read(settings, 'state/hook/native-token.txt'));
}

/** The Hook sends files from this folder only. */
export async function stagingFolder(settings: Settings): Promise<string | undefined> {
  const configured = settings.get('channels.readerHook.stagingFolder');
  if (configured) return configured;
  const executable = asText(asFields((await readJson(settings, 'config/wechatagent.json'))?.hook)?.wechatExecutable);
  const workspace = settings.get('channels.readerHook.workspace');
  return executable && resolve(workspace, dirname(executable), '../../../../state/files/outgoing');
}

async function readJson(settings: Settings, path: string): Promise<Fields | undefined> {
  return parseFields((await read(settings, path)) ?? '');
}

async function read(settings: Settings, path: string): Promise<string | undefined> {
  const workspace = settings.get('channels.readerHook.workspace');
  return workspace ? new TextDecoder().decode(await readFile(join(workspace, path))) : undefined;
}
