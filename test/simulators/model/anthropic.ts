import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { parseObject } from '../loopback.ts';
import { demand, Rejection, type Dialect, type Message, type Prompt } from './request.ts';
import { fragments, type Answer, type HttpError } from './step.ts';

interface Block {
  type?: string;
  text?: string;
  thinking?: string;
  signature?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: string | Block[];
  source?: { media_type?: string; data?: string; url?: string };
}

interface WireBody {
  system?: string | Block[];
  messages?: { role?: string; content?: string | Block[] }[];
  tools?: { name?: string; input_schema?: object }[];
  max_tokens?: number;
}

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

const sign = (thinking: string) => createHash('sha256').update(thinking).digest('base64');
const event = (type: string, fields: object = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
const start = (index: number, content: object) => event('content_block_start', { index, content_block: content });
const delta = (index: number, change: object) => event('content_block_delta', { index, delta: change });
const stop = (index: number) => event('content_block_stop', { index });
const textIndex = ({ reasoning }: Answer) => (reasoning ? 1 : 0);
const stopReason = ({ truncated, toolCalls }: Answer) =>
  truncated ? 'max_tokens' : toolCalls.length > 0 ? 'tool_use' : 'end_turn';
const frame = ({ id, model, inputTokens }: Answer, outputTokens: number) => ({
  id,
  type: 'message',
  role: 'assistant',
  model,
  stop_sequence: null,
  usage: { input_tokens: inputTokens, output_tokens: outputTokens },
});
const errorBody = ({ status, message }: HttpError) => ({
  type: 'error',
  error: { type: ERROR_TYPES[status] ?? 'api_error', message },
});

export const anthropic: Dialect = {
  read,
  error: errorBody,
  tooLong: (tokens, limit) => new Rejection(`prompt is too long: ${tokens} tokens > ${limit} maximum`),
  whole(answer) {
    const { reasoning, text, toolCalls } = answer;
    const content = [
      ...(reasoning ? [{ type: 'thinking', thinking: reasoning, signature: sign(reasoning) }] : []),
      ...(text ? [{ type: 'text', text }] : []),
      ...toolCalls.map(({ id, name, json }) => ({ type: 'tool_use', id, name, input: parseObject(json) ?? {} })),
    ];
    return { ...frame(answer, answer.outputTokens), content, stop_reason: stopReason(answer) };
  },
  opening(answer) {
    const { reasoning, text } = answer;
    const events = [event('message_start', { message: { ...frame(answer, 1), content: [], stop_reason: null } })];
    if (reasoning) {
      events.push(
        start(0, { type: 'thinking', thinking: '' }),
        ...fragments(reasoning).map((thinking) => delta(0, { type: 'thinking_delta', thinking })),
        delta(0, { type: 'signature_delta', signature: sign(reasoning) }),
        stop(0),
      );
    }
    if (text) events.push(start(textIndex(answer), { type: 'text', text: '' }));
    return events.join('') + event('ping');
  },
  text: (answer, text) => delta(textIndex(answer), { type: 'text_delta', text }),
  toolCalls(answer) {
    const first = textIndex(answer) + (answer.text ? 1 : 0);
    const calls = answer.toolCalls.flatMap(({ id, name, json }, position) => [
      start(first + position, { type: 'tool_use', id, name, input: {} }),
      ...['', ...fragments(json === '{}' ? '' : json)].map((part) =>
        delta(first + position, { type: 'input_json_delta', partial_json: part }),
      ),
      stop(first + position),
    ]);
    return (answer.text ? stop(textIndex(answer)) : '') + calls.join('');
  },
  closing: (answer) =>
    event('message_delta', {
      delta: { stop_reason: stopReason(answer), stop_sequence: null },
      usage: { output_tokens: answer.outputTokens },
    }) + event('message_stop'),
  streamError: (message) => event('error', errorBody({ status: 529, message })),
};

const blocksOf = (content: string | Block[] = []): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

function read({ system, messages, tools = [], max_tokens }: WireBody, headers: IncomingHttpHeaders): Prompt {
  demand(headers['anthropic-version'], 'anthropic-version: header is required');
  demand(Number.isInteger(max_tokens), 'max_tokens: Field required');
  demand(Array.isArray(messages), 'messages: Field required');
  for (const tool of tools) demand(tool.input_schema, 'tools: input_schema is required');
  return {
    system: readContent(blocksOf(system)).text,
    messages: messages.flatMap(({ role, content }) => readTurn(role, blocksOf(content))),
    toolNames: tools.map(({ name = '' }) => name),
  };
}

/** Tool results become messages of their own, as in OpenAI's format. */
function readTurn(role: string | undefined, blocks: Block[]): Message[] {
  demand(role === 'user' || role === 'assistant', `messages: Unexpected role "${role}"`);
  demand(blocks.length > 0, 'messages: all messages must have non-empty content');
  for (const { type, text, thinking = '', signature, id = '', input } of blocks) {
    demand(type !== 'text' || text?.trim(), 'messages: text content blocks must contain non-whitespace text');
    demand(type !== 'thinking' || signature === sign(thinking), 'Invalid `signature` in `thinking` block');
    demand(type !== 'tool_use' || /^[\w-]+$/.test(id), `tool_use.id "${id}" should match pattern '^[a-zA-Z0-9_-]+$'`);
    demand(type !== 'tool_use' || input?.constructor === Object, 'tool_use.input: Input should be an object');
  }
  const results = blocks.filter(({ type }) => type === 'tool_result');
  const rest = blocks.slice(results.length);
  demand(!rest.some(({ type }) => type === 'tool_result'), 'tool_result blocks must come first in their message');
  const answers = results.map(({ content, tool_use_id: toolCallId }): Message => {
    return { role: 'tool', ...readContent(blocksOf(content)), toolCalls: [], toolCallId };
  });
  if (rest.length === 0) return answers;
  const toolCalls = rest
    .filter(({ type }) => type === 'tool_use')
    .map(({ id = '', name = '', input }) => ({ id, name, args: input }));
  return [...answers, { role, ...readContent(rest), toolCalls, reasoning: rest[0]?.thinking }];
}

function readContent(blocks: Block[]) {
  return {
    text: blocks.flatMap(({ text }) => text ?? []).join('\n'),
    images: blocks
      .filter(({ type }) => type === 'image')
      .map(({ source }) => source?.url ?? `data:${source?.media_type};base64,${source?.data}`),
  };
}
