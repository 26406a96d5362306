import { asText, isObject, type JsonObject } from '../json.ts';

/** Fields with such names are streamed like the text. Other strings arrive whole, and some in every event. */
const STREAMED_FIELD = /^(reasoning|reasoning_content|reasoning_text|thinking|text|summary)$/;

/** Adds an event's share of the fields that only the provider understands, such as `reasoning_content`. */
export function mergeOpaque(whole: JsonObject, fields: JsonObject): void {
  for (const [name, value] of Object.entries(fields)) {
    if (value === null || name === '__proto__') continue;
    const before = whole[name];
    if (typeof value === 'string') {
      whole[name] = STREAMED_FIELD.test(name) ? asText(before) + value : value || asText(before);
    } else if (Array.isArray(value) && value.every(isObject)) {
      const hasBlocks = Array.isArray(before) && isObject(before.at(-1));
      whole[name] = mergeBlocks(hasBlocks ? (before as JsonObject[]) : [], value);
    } else {
      whole[name] = isObject(before) && isObject(value) ? { ...before, ...value } : value;
    }
  }
}

/** OpenRouter streams `reasoning_details` as many slices of a few blocks, and a signature covers a whole block. */
function mergeBlocks(blocks: JsonObject[], slices: JsonObject[]): JsonObject[] {
  for (const slice of slices) {
    const last = blocks.at(-1);
    const continues = last && last.type === slice.type && last.index === slice.index && !('data' in slice);
    if (continues && slice.index !== undefined) mergeOpaque(last, slice);
    else blocks.push({ ...slice });
  }
  return blocks;
}
