import type { JsonSchema } from '../../../src/editor/console/setting-fields.ts';

/** The control that a schema calls for. */
export type Shape =
  | { kind: 'boolean' | 'number' | 'text' | 'lines' }
  | { kind: 'choice'; values: string[] }
  | { kind: 'object'; properties: [name: string, shape: Shape][] }
  | { kind: 'list' | 'record'; item: Shape }
  | { kind: 'unknown' };

export function shapeOf(schema: JsonSchema | boolean | undefined): Shape {
  if (typeof schema !== 'object') return { kind: 'unknown' };
  const variants = schema.anyOf ?? schema.oneOf;
  if (variants) return variants.map(shapeOf).reduce(merge);
  switch (schema.type) {
    case 'boolean':
      return { kind: 'boolean' };
    case 'number':
    case 'integer':
      return { kind: 'number' };
    case 'string': {
      const values = schema.const === undefined ? schema.enum : [schema.const];
      return values ? { kind: 'choice', values: values.map(String) } : { kind: 'text' };
    }
    case 'array': {
      const item = shapeOf(Array.isArray(schema.items) ? undefined : schema.items);
      return item.kind === 'text' ? { kind: 'lines' } : { kind: 'list', item };
    }
    case 'object':
      if (!schema.properties) return { kind: 'record', item: shapeOf(schema.additionalProperties) };
      return {
        kind: 'object',
        properties: Object.entries(schema.properties).map(([name, each]) => [name, shapeOf(each)]),
      };
    default:
      return { kind: 'unknown' };
  }
}

/** One form for all variants of a union; the check on saving says which fields a variant needs. */
function merge(one: Shape, other: Shape): Shape {
  if (one.kind === 'choice' && other.kind === 'choice') return { ...one, values: [...one.values, ...other.values] };
  if (one.kind === 'object' && other.kind === 'object') {
    const properties = new Map(one.properties);
    for (const [name, shape] of other.properties) {
      const known = properties.get(name);
      properties.set(name, known ? merge(known, shape) : shape);
    }
    return { kind: 'object', properties: [...properties] };
  }
  if ([one, other].every(({ kind }) => kind === 'text' || kind === 'choice')) return { kind: 'text' };
  return one.kind === other.kind ? one : { kind: 'unknown' };
}

export function isComposite({ kind }: Shape): boolean {
  return kind === 'object' || kind === 'list' || kind === 'record';
}

/** What is no number stays text, so that the check can say so. */
export function readNumber(text: string): number | string | undefined {
  const plain = text.normalize('NFKC').trim();
  if (plain === '') return undefined;
  return Number.isFinite(Number(plain)) ? Number(plain) : text;
}

export function readLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
