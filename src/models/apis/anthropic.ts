import { asCount, asObject, asObjects, asText, parseObject, type JsonObject } from '../json.ts';
import type { Message } from '../prompt.ts';
import type { Answer, AnswerReader, ChatApi } from './api.ts';

/** The API requires a limit. This one fits a large file edit, and every current model allows it. */
const MAX_OUTPUT_TOKENS = 16_000;
const CACHE_BREAKPOINT = { cache_control: { type: 'ephemeral' } };

interface WireMessage {
  role: 'user' | 'assistant';
  content: JsonObject[];
}

export const anthropicApi: ChatApi = {
  path: '/messages',
  reader: () => new AnthropicReader(),
  body({ system, messages, tools, forbidTools, nudge, sampling }, { modelId }) {
    const wire: WireMessage[] = [];
    for (const message of messages)
      addBlocks(wire, message.role === 'assistant' ? 'assistant' : 'user', toBlocks(message));
    // One breakpoint writes this request to the cache; the one before finds the last request, however long the step.
    for (const { content } of wire.filter(({ role }) => role === 'user').slice(-2)) {
      Object.assign(content.at(-1) ?? {}, CACHE_BREAKPOINT);
    }
    if (nudge) addBlocks(wire, 'user', [{ type: 'text', text: nudge }]);
    return {
      model: modelId,
      stream: true,
      max_tokens: sampling?.maxTokens ?? MAX_OUTPUT_TOKENS,
      temperature: sampling?.temperature,
      ...(tools.length > 0 && {
        tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
      }),
      ...(system && { system: [{ type: 'text', text: system, ...CACHE_BREAKPOINT }] }),
      messages: wire,
      ...(tools.length > 0 && forbidTools && { tool_choice: { type: 'none' } }),
    };
  },
};

/** Roles must alternate, and all results of one step must share a message. */
function addBlocks(wire: WireMessage[], role: WireMessage['role'], content: JsonObject[]): void {
  const last = wire.at(-1);
  if (last?.role === role) last.content.push(...content);
  else wire.push({ role, content });
}

function toBlocks(message: Message): JsonObject[] {
  switch (message.role) {
    case 'user':
      return [
        ...message.pictures.map(({ mimeType, base64 }) => ({
          type: 'image',
          source: { type: 'base64', media_type: mimeType, data: base64 },
        })),
        { type: 'text', text: message.text },
      ];
    case 'assistant':
      return [
        ...asObjects(message.opaque?.thinkingBlocks),
        ...(message.text.trim() ? [{ type: 'text', text: message.text }] : []),
        ...message.toolCalls.map(({ id, name, arguments: input }) => ({
          type: 'tool_use',
          id,
          name,
          input: parseObject(input),
        })),
      ];
    case 'tool': {
      const { callId, text, failed } = message;
      return [{ type: 'tool_result', tool_use_id: callId, content: text, ...(failed && { is_error: true }) }];
    }
  }
}

class AnthropicReader implements AnswerReader {
  text = '';
  finished = false;
  readonly #blocks = new Map<unknown, JsonObject>();
  readonly #usage: JsonObject = {};
  #truncated: true | undefined;

  read(event: JsonObject): void {
    const delta = asObject(event.delta);
    if (event.type === 'content_block_start') this.#start(event.index, asObject(event.content_block));
    if (event.type === 'content_block_delta') this.#extend(this.#blocks.get(event.index) ?? {}, delta);
    // A server that does not stream sends one whole message.
    for (const [index, block] of asObjects(event.content).entries()) this.#start(index, block);
    for (const [name, count] of Object.entries(asObject(event.usage ?? asObject(event.message).usage))) {
      if (asCount(count)) this.#usage[name] = count;
    }
    const stopReason = delta.stop_reason ?? event.stop_reason;
    if (stopReason === 'max_tokens') this.#truncated = true;
    this.finished ||= event.type === 'message_stop' || Boolean(stopReason);
  }

  answer(): Answer {
    const blocks = [...this.#blocks.values()];
    const thinkingBlocks = blocks.filter(({ type }) => type === 'thinking' || type === 'redacted_thinking');
    const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = this.#usage;
    const inputTokens = asCount(input_tokens) + asCount(cache_read_input_tokens) + asCount(cache_creation_input_tokens);
    return {
      text: this.text,
      toolCalls: blocks
        .filter(({ type }) => type === 'tool_use')
        .map(({ id, name, input, partial_json }) => ({
          id: asText(id),
          name: asText(name),
          arguments: asText(partial_json) || JSON.stringify(asObject(input)),
        })),
      usage: inputTokens ? { inputTokens, outputTokens: asCount(output_tokens) } : undefined,
      opaque: thinkingBlocks.length ? { thinkingBlocks } : undefined,
      truncated: this.#truncated,
    };
  }

  #start(index: unknown, block: JsonObject): void {
    this.#blocks.set(index, block);
    this.text += asText(block.text);
  }

  #extend(block: JsonObject, delta: JsonObject): void {
    this.text += asText(delta.text);
    for (const field of ['thinking', 'signature', 'partial_json']) {
      if (field in delta) block[field] = asText(block[field]) + asText(delta[field]);
    }
  }
}
