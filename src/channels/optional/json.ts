import { asFields, asList, type Fields } from '../ilink/wire.ts';

/** Undefined unless the text is a JSON object. The parser's own error could quote a token. */
export function parseFields(json: string): Fields | undefined {
  try {
    return asFields(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export function asRows(value: unknown): Fields[] {
  return asList(value)
    .map(asFields)
    .filter((row) => row !== undefined);
}
