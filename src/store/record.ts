import { frameHeader } from './frame.ts';
import type { SqlValue } from './store.ts';

export interface Write {
  sql: string;
  params: SqlValue[];
  /** Of the rows that it inserted. */
  rowIds: number[];
}

/** JSON has neither bytes nor infinity. */
type JsonValue = string | number | null | { base64: string } | { real: string };
type JsonWrite = [sql: string, params: JsonValue[], ...rowIds: number[]];

/** One commit as the journal holds it. */
export function encodeRecord(format: number, writes: readonly Write[]): Buffer {
  const json = writes.map(({ sql, params, rowIds }): JsonWrite => [sql, params.map(toJson), ...rowIds]);
  const payload = Buffer.from(JSON.stringify(json));
  return Buffer.concat([frameHeader(format, payload), payload]);
}

export function decodeRecord(payload: Buffer): Write[] {
  const json = JSON.parse(payload.toString()) as JsonWrite[];
  return json.map(([sql, params, ...rowIds]) => ({ sql, params: params.map(fromJson), rowIds }));
}

function toJson(value: SqlValue): JsonValue {
  if (value instanceof Uint8Array) return { base64: Buffer.from(value).toString('base64') };
  return typeof value === 'number' && !Number.isFinite(value) ? { real: String(value) } : value;
}

function fromJson(value: JsonValue): SqlValue {
  if (value === null || typeof value !== 'object') return value;
  return 'base64' in value ? Buffer.from(value.base64, 'base64') : Number(value.real);
}
