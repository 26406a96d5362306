import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { SECOND_MS, sleep } from '../../base/clock.ts';
import { pathWithin, resolvePath } from '../../tools/paths.ts';
import type { Attachment } from '../channel.ts';
import { asInteger, asText, type Fields } from '../ilink/wire.ts';
import type { ChannelParts } from '../optional/backend.ts';
import { saveDownload } from '../optional/files.ts';
import { readAccount } from './account.ts';
import type { Mcp } from './mcp.ts';
import { type MediaLocator, stampOf } from './messages.ts';
import { MAX_PAGE_ROWS, readPage, readParsed } from './pages.ts';

/** A row shows up before its media does. */
const TRIES = 8;
const RETRY_MS = 1.5 * SECOND_MS;

export async function download(
  mcp: Mcp,
  parts: ChannelParts,
  [attachment, path, signal]: [Attachment, string, AbortSignal],
): Promise<void> {
  const { chatId, rowId, part } = JSON.parse(attachment.locator) as MediaLocator;
  for (let tries = 0; tries < TRIES; tries++) {
    if (tries > 0) await sleep(parts.clock, RETRY_MS, signal);
    const page = await readPage(mcp, chatId, MAX_PAGE_ROWS, signal);
    const index = page.findIndex((row) => stampOf(row).id === rowId);
    if (index < 0) throw new Error('wechat-ai no longer lists the message');
    const { rows, images } = await readParsed(mcp, chatId, page.length - index, signal);
    const row = rows.get(rowId) ?? {};
    if (part === 'file') {
      const file = await receivedFile(mcp, parts, row, signal);
      if (file) return saveDownload(path, () => createReadStream(file, { signal }));
    } else {
      const base64 = images[(asInteger(row[`${part}_content_index`]) ?? 0) - 1] ?? asText(row.base64);
      if (base64) return saveDownload(path, () => [Buffer.from(base64, 'base64')]);
    }
  }
  throw new Error(
    part === 'file' ? 'WeChat has not downloaded the file' : 'wechat-ai gave no picture. Check its image key',
  );
}

/** Files never travel over MCP: they lie in the container's `/config`, which is `config` beside the dotenv file. */
async function receivedFile(
  mcp: Mcp,
  { settings }: ChannelParts,
  row: Fields,
  signal: AbortSignal,
): Promise<string | undefined> {
  const envFile = settings.get('channels.wechatAi.envFile');
  if (!envFile) throw new Error('Set wechat.channels.wechatAi.envFile, so that received files can be found');
  const stored = asText(row.path);
  if (stored === undefined) return undefined;
  const { dataDir = '/config' } = await readAccount(mcp, settings, signal);
  const config = await resolvePath(dirname(envFile), 'config');
  const file = await resolvePath(config, join('.', posix.relative('/config', posix.resolve(dataDir, stored))));
  if (pathWithin(config, file) === undefined) throw new Error("The file lies outside wechat-ai's config folder");
  const stats = await stat(file).catch(() => undefined);
  return stats?.isFile() && stats.size >= (asInteger(row.file_size) ?? 0) ? file : undefined;
}
