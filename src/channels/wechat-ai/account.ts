import { posix } from 'node:path';
import type { Settings } from '../../settings/settings.ts';
import { asFields, asText } from '../ilink/wire.ts';
import type { Mcp } from './mcp.ts';

export interface Account {
  ownId: string;
  /** Inside the container. */
  dataDir: string | undefined;
}

/** Throws unless the server is ready. Without the own id, the bridge would answer its own messages. */
export async function readAccount(mcp: Mcp, settings: Settings, signal: AbortSignal): Promise<Account> {
  const { payload } = await mcp.call('get_runtime_status', {}, signal);
  const database = asFields(payload.database);
  if (database?.available !== true || asFields(asFields(payload.services)?.message)?.is_running !== true) {
    throw new Error('It is not ready. Check that WeChat is logged in there');
  }
  const dataDir = asText(database.data_dir);
  const ownId = posix.basename(dataDir ?? '').replace(/_[\da-f]{4}$/i, '') || settings.get('channels.wechatAi.ownId');
  if (!ownId) throw new Error('It does not tell its own id. Set wechat.channels.wechatAi.ownId');
  return { ownId, dataDir };
}
