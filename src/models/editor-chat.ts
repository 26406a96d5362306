import type { Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import { unlessAborted } from '../net/http.ts';
import type { Answer } from './apis/api.ts';
import type { EditorModels, EditorPart, EditorReply, EditorRequest } from './editor-models.ts';
import { parseRef } from './endpoint.ts';
import { ModelError } from './errors.ts';
import type { Listener } from './http-chat.ts';
import { parseObject } from './json.ts';
import type { Message, Prompt } from './prompt.ts';
import { refusal } from './refusal.ts';
import { StallWatch } from './stall-watch.ts';

const FAULTS = { 'no-permission': 'no-consent', blocked: 'no-credit', 'not-found': 'unknown-model' } as const;

export async function chatInEditor(
  { editorModels, clock }: { editorModels?: EditorModels; clock: Clock },
  ref: string,
  prompt: Prompt,
  { signal, onText }: Listener,
): Promise<Answer> {
  signal.throwIfAborted();
  if (!editorModels) throw new ModelError('unknown-provider', ref);
  const watch = new StallWatch(clock, signal);
  let text = '';
  const onPiece = (piece: string): void => {
    if (watch.signal.aborted) return;
    watch.alive();
    text += piece;
    if (piece) onText?.(text);
  };
  let reply: EditorReply;
  try {
    const answering = editorModels.complete(toRequest(parseRef(ref).modelId, prompt), onPiece, watch.signal);
    // Another extension does the work, and it may ignore the cancellation.
    reply = await unlessAborted(answering, watch.signal);
  } catch (error) {
    signal.throwIfAborted();
    throw watch.stalled ? new ModelError('stalled', ref) : new ModelError('unreachable', ref, describeError(error));
  } finally {
    watch[Symbol.dispose]();
  }
  if (reply.kind === 'answered') {
    const toolCalls = reply.toolCalls.map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input) }));
    return { text, toolCalls };
  }
  const error = refusal({ ref, key: undefined }, undefined, reply.message);
  throw reply.reason === 'other' ? error : new ModelError(FAULTS[reply.reason], ref, error.detail);
}

function toRequest(modelId: string, { system, messages, tools, forbidTools, nudge }: Prompt): EditorRequest {
  const said = (text = ''): EditorRequest['messages'] => (text ? [{ role: 'user', parts: textParts(text) }] : []);
  const history = messages.map((message): EditorRequest['messages'][number] => ({
    role: message.role === 'assistant' ? 'assistant' : 'user',
    parts: toParts(message),
  }));
  // The editor has no way to offer tools and forbid them.
  return { modelId, tools: forbidTools ? [] : tools, messages: [...said(system), ...history, ...said(nudge)] };
}

function toParts(message: Message): EditorPart[] {
  switch (message.role) {
    case 'user':
      return [
        ...textParts(message.text),
        ...message.pictures.map((picture) => ({ type: 'image' as const, ...picture })),
      ];
    case 'assistant': {
      const calls = message.toolCalls.map(({ id, name, arguments: input }): EditorPart => ({
        type: 'tool-call',
        id,
        name,
        input: parseObject(input) ?? {},
      }));
      return [...textParts(message.text), ...calls];
    }
    case 'tool':
      return [{ type: 'tool-result', callId: message.callId, text: message.text }];
  }
}

function textParts(text: string): EditorPart[] {
  return text ? [{ type: 'text', text }] : [];
}
