import type { ToolCall } from '../../store/transcript.ts';
import { asObject, asText, isObject, parseObject, type JsonObject } from '../json.ts';
import { mergeOpaque } from './opaque.ts';

interface Draft {
  index: unknown;
  id: string;
  name: string;
  pieces: string[];
  opaque: JsonObject;
}

/**
 * Joins the fragments of streamed tool calls. Nearly compatible servers leave out the index or never raise it, repeat
 * or renew the id, repeat or split the name, and send arguments as an object, as growing snapshots, or twice.
 */
export class ToolCallStream {
  readonly #drafts: Draft[] = [];

  add(delta: JsonObject): void {
    const { index, id, type: _type, function: call, ...opaque } = delta;
    const { name, arguments: input } = asObject(call);
    const piece = isObject(input) ? JSON.stringify(input) : asText(input);
    const fragment: Draft = { index: index ?? undefined, id: asText(id), name: asText(name), pieces: [], opaque: {} };
    const draft = this.#continued(fragment, piece) ?? fragment;
    if (draft === fragment) this.#drafts.push(draft);
    draft.id ||= fragment.id;
    draft.name = fragment.name.startsWith(draft.name) ? fragment.name : draft.name + fragment.name;
    if (piece) draft.pieces.push(piece);
    mergeOpaque(draft.opaque, opaque);
  }

  calls(): ToolCall[] {
    return this.#drafts
      .filter(({ name, pieces }) => name || pieces.length)
      .map(({ id, name, pieces, opaque }) => ({
        id,
        name,
        arguments: joinArguments(pieces),
        ...(Object.keys(opaque).length > 0 && { opaque }),
      }));
  }

  #continued({ index, id, name }: Draft, piece: string): Draft | undefined {
    const atIndex = this.#drafts.filter((draft) => index === undefined || draft.index === index);
    const sameId = id ? atIndex.findLast((draft) => draft.id === id) : undefined;
    if (sameId) return sameId;
    const latest = atIndex.at(-1) ?? (id || name ? undefined : this.#drafts.at(-1));
    if (!latest?.name || !name) return latest;
    const complete = completeArguments(latest);
    const startsAnother =
      id && latest.id
        ? complete !== undefined || name !== latest.name
        : complete !== undefined && (name !== latest.name || (index === undefined && piece !== complete));
    return startsAnother ? undefined : latest;
  }
}

function completeArguments({ pieces }: Draft): string | undefined {
  if (!pieces.at(-1)?.trimEnd().endsWith('}')) return undefined;
  const joined = joinArguments(pieces);
  return parseObject(joined) && joined;
}

/** Arguments that make no sense are passed on as they came, so that the model is told and can try again. */
function joinArguments(pieces: string[]): string {
  const joined = pieces.join('');
  const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
  const readings = [
    joined.trim() || '{}',
    joined.replace(/^\{\}/, ''),
    joined.replace(/\{\}$/, ''),
    last.startsWith(first) ? last : '',
    // Encoded twice: a JSON string that holds the object.
    joined.startsWith('"') ? asText(parseObject(`{"text":${joined}}`)?.text) : '',
  ];
  return readings.find(parseObject) ?? joined;
}
