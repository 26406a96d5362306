/** The service changes its replies without notice, so every field is read as if it might be missing or of another type. */
export type Fields = Readonly<Record<string, unknown>>;

export const ITEM_TYPES = { text: 1, image: 2, voice: 3, file: 4, video: 5 } as const;
export const FROM_BOT = 2;

/** Ids are 64-bit numbers, which `JSON.parse` would round: those stay as the digits that were written. */
export function parseExactJson(json: string): unknown {
  return JSON.parse(json, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? context?.source : value,
  );
}

export function asFields(value: unknown): Fields | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : undefined;
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The service writes an empty string for "none". */
export function asText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function asInteger(value: unknown): number | undefined {
  const number = typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value;
  return typeof number === 'number' && Number.isSafeInteger(number) ? number : undefined;
}

/** The service writes zero for "none". */
export function asId(value: unknown): string | undefined {
  const id = typeof value === 'number' ? String(value) : asText(value);
  return id === '0' ? undefined : id;
}
