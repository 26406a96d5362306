import type { Fields } from '../ilink/wire.ts';
import { asRows } from '../optional/json.ts';
import { type Mcp, ToolError } from './mcp.ts';
import { oldestFirst, stampOf } from './messages.ts';

export const MAX_PAGE_ROWS = 200;
/** Rows that may arrive between counting and fetching. */
const SPARE_ROWS = 5;

export interface ParsedPage {
  rows: Map<string, Fields>;
  images: string[];
}

export async function readPage(mcp: Mcp, chatId: string, limit: number, signal: AbortSignal): Promise<Fields[]> {
  return oldestFirst(await mcp.list('get_recent_messages', { contact_name: chatId, limit }, 'messages', signal));
}

/** The newest `depth` rows with their media. Every picture among them comes along, so it is kept shallow. */
export async function readParsed(mcp: Mcp, chatId: string, depth: number, signal: AbortSignal): Promise<ParsedPage> {
  const args = { contact_name: chatId, limit: Math.min(MAX_PAGE_ROWS, depth + SPARE_ROWS), parse_media: true };
  const { payload, images } = await mcp.call('get_recent_messages', args, signal);
  if (!Array.isArray(payload.messages)) throw new ToolError('get_recent_messages', payload);
  return { rows: new Map(asRows(payload.messages).map((row) => [stampOf(row).id, row])), images };
}
