import type { Usage } from '../../store/transcript.ts';
import { asCount, asObject, asObjects, asText, isObject, type JsonObject } from '../json.ts';
import type { Quirks } from '../presets.ts';
import type { Message } from '../prompt.ts';
import type { Answer, AnswerReader, ChatApi } from './api.ts';
import { mergeOpaque } from './opaque.ts';
import { ToolCallStream } from './tool-call-stream.ts';

/** The API's own fields of a message. Whatever else a provider adds is kept and sent back to it. */
const STANDARD_FIELDS = new Set(
  'role name index content refusal annotations audio tool_calls function_call'.split(' '),
);

export const openAiApi: ChatApi = {
  path: '/chat/completions',
  reader: () => new OpenAiReader(),
  body({ system, messages, tools, forbidTools, nudge, sampling }, { modelId, quirks }) {
    const offersTools = tools.length > 0 && !(forbidTools && quirks.ignoresToolChoice);
    return {
      model: modelId,
      stream: true,
      max_tokens: sampling?.maxTokens,
      temperature: sampling?.temperature,
      stream_options: { include_usage: true },
      ...(offersTools && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
      messages: [
        ...(system ? [{ role: 'system', content: system }] : []),
        ...(nudge ? withNudge(messages, nudge) : messages).map((message) => toWire(message, quirks)),
      ],
      ...(offersTools && forbidTools && { tool_choice: 'none' }),
    };
  },
};

/** On its own after the user's message, a nudge would be answered in that message's place. */
function withNudge(messages: Message[], nudge: string): Message[] {
  const last = messages.at(-1);
  if (last?.role === 'user') return messages.with(-1, { ...last, text: `${last.text}\n\n${nudge}` });
  return [...messages, { role: 'user', text: nudge, pictures: [] }];
}

function toWire(message: Message, quirks: Quirks): JsonObject {
  switch (message.role) {
    case 'user': {
      const { text, pictures } = message;
      const images = pictures.map(({ mimeType, base64 }) => ({
        type: 'image_url',
        image_url: { url: `data:${mimeType};base64,${base64}` },
      }));
      return { role: 'user', content: images.length ? [{ type: 'text', text }, ...images] : text };
    }
    case 'assistant': {
      const { text, toolCalls, opaque } = message;
      if (!toolCalls.length) return { ...opaque, role: 'assistant', content: text };
      return {
        ...(quirks.needsReasoningContent && { reasoning_content: ' ' }),
        ...opaque,
        role: 'assistant',
        content: text || null,
        tool_calls: toolCalls.map((call) => ({
          ...call.opaque,
          id: call.id,
          type: 'function',
          function: { name: call.name, arguments: call.arguments },
        })),
      };
    }
    case 'tool':
      return { role: 'tool', tool_call_id: message.callId, content: message.text };
  }
}

class OpenAiReader implements AnswerReader {
  text = '';
  finished = false;
  readonly #calls = new ToolCallStream();
  readonly #opaque: JsonObject = {};
  #usage: Usage | undefined;
  #truncated: true | undefined;

  read(event: JsonObject): void {
    const choice = asObjects(event.choices)[0] ?? {};
    // A server that does not stream sends one whole `message`.
    const delta = asObject(choice.delta ?? choice.message);
    this.text += textOf(delta.content) + asText(delta.refusal);
    for (const [position, call] of asObjects(delta.tool_calls).entries()) {
      this.#calls.add(choice.delta ? call : { ...call, index: position });
    }
    mergeOpaque(this.#opaque, Object.fromEntries(Object.entries(delta).filter(([name]) => !STANDARD_FIELDS.has(name))));
    this.finished ||= Boolean(choice.finish_reason ?? choice.message);
    if (choice.finish_reason === 'length') this.#truncated = true;
    const usage = event.usage ?? choice.usage;
    if (isObject(usage)) {
      this.#usage = { inputTokens: asCount(usage.prompt_tokens), outputTokens: asCount(usage.completion_tokens) };
    }
  }

  answer(): Answer {
    const opaque = Object.keys(this.#opaque).length ? this.#opaque : undefined;
    return { text: this.text, toolCalls: this.#calls.calls(), usage: this.#usage, opaque, truncated: this.#truncated };
  }
}

function textOf(content: unknown): string {
  return asText(content) || asObjects(content).reduce((text, part) => text + asText(part.text), '');
}
