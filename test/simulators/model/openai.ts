import { parseObject } from '../loopback.ts';
import { demand, Rejection, type Dialect, type Message, type Prompt } from './request.ts';
import { fragments, type Answer, type HttpError } from './step.ts';

interface WireMessage {
  role?: string;
  content?: string | null | { type?: string; text?: string; image_url?: { url?: string } }[];
  tool_calls?: { id?: string; type?: string; function?: { name?: string; arguments?: unknown } }[];
  tool_call_id?: string;
  reasoning_content?: string | null;
}

interface WireBody {
  messages?: WireMessage[];
  tools?: { function?: { name?: string } }[];
  stream_options?: { include_usage?: boolean };
}

const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
const frame = ({ id, model }: Answer, object = 'chat.completion.chunk') => ({ id, object, created: 1, model });
const delta = (answer: Answer, change: object, finish: string | null = null) =>
  event({ ...frame(answer), choices: [{ index: 0, delta: change, finish_reason: finish }] });
const finishReason = ({ truncated, toolCalls }: Answer) =>
  truncated ? 'length' : toolCalls.length > 0 ? 'tool_calls' : 'stop';
const usage = ({ inputTokens, outputTokens }: Answer) => ({
  prompt_tokens: inputTokens,
  completion_tokens: outputTokens,
  total_tokens: inputTokens + outputTokens,
});
const errorBody = ({ status, message, code }: HttpError) => ({
  error: { message, type: status >= 500 ? 'server_error' : 'invalid_request_error', param: null, code: code ?? null },
});

export const openai: Dialect = {
  read,
  error: errorBody,
  tooLong: (tokens, limit) =>
    new Rejection(
      `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${tokens} tokens.`,
      400,
      'context_length_exceeded',
    ),
  whole(answer) {
    const calls = answer.toolCalls.map(({ id, name, json }) => ({
      id: answer.garbles.includes('no-id') ? undefined : id,
      type: 'function',
      function: { name, arguments: answer.garbles.includes('arguments-object') ? parseObject(json) : json },
    }));
    const message = {
      role: 'assistant',
      content: answer.text || (calls.length > 0 ? null : ''),
      reasoning_content: answer.reasoning || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    const choices = [{ index: 0, message, finish_reason: finishReason(answer) }];
    return { ...frame(answer, 'chat.completion'), choices, usage: usage(answer) };
  },
  opening: (answer) =>
    [{ role: 'assistant', content: '' }, ...fragments(answer.reasoning).map((part) => ({ reasoning_content: part }))]
      .map((change) => delta(answer, change))
      .join(''),
  text: (answer, content) => delta(answer, { content }),
  toolCalls: (answer) =>
    answer.toolCalls
      .flatMap((call, index) => callDeltas(call, index, answer.garbles))
      .map((call) => delta(answer, { tool_calls: [call] }))
      .join(''),
  closing(answer, request) {
    const wantsUsage = (request.body as WireBody).stream_options?.include_usage;
    const totals = wantsUsage ? event({ ...frame(answer), choices: [], usage: usage(answer) }) : '';
    return `${delta(answer, {}, finishReason(answer))}${totals}data: [DONE]\n\n`;
  },
  streamError: (message) => event(errorBody({ status: 500, message })),
};

function callDeltas({ id, name, json }: Answer['toolCalls'][number], position: number, garbles: Answer['garbles']) {
  const index = garbles.includes('no-index') ? undefined : position;
  const names = garbles.includes('name-split') ? fragments(name) : [name];
  let pieces: unknown[] = fragments(json);
  if (garbles.includes('arguments-repeated')) pieces.push(json);
  if (garbles.includes('arguments-object')) pieces = [parseObject(json)];
  const [first, ...rest] = [
    ...names.map((part) => ({ name: part, arguments: '' })),
    ...pieces.map((piece) => ({ name: garbles.includes('name-repeated') ? name : undefined, arguments: piece })),
  ];
  return [
    { index, id: garbles.includes('no-id') ? undefined : id, type: 'function', function: first },
    ...rest.map((part) => ({ index, function: part })),
  ];
}

function read({ messages, tools }: WireBody): Prompt {
  demand(Array.isArray(messages), 'messages must be an array');
  demand(tools === undefined || tools.length > 0, "Invalid 'tools': empty array");
  const isSystem = ({ role }: WireMessage) => role === 'system' || role === 'developer';
  return {
    system: messages
      .filter(isSystem)
      .map((message) => readContent(message).text)
      .join('\n\n'),
    messages: messages.filter((message) => !isSystem(message)).map(readMessage),
    toolNames: (tools ?? []).map((tool) => tool.function?.name ?? ''),
  };
}

function readMessage(message: WireMessage): Message {
  const { role, tool_calls: calls } = message;
  demand(role === 'user' || role === 'assistant' || role === 'tool', `Invalid role "${role}"`);
  demand(!calls || calls.length > 0, "Invalid 'tool_calls': empty array");
  const content = readContent(message);
  demand(role === 'user' || content.images.length === 0, 'Images are only allowed in messages with role "user"');
  demand(role !== 'assistant' || content.text || calls, 'An assistant message must have content or tool_calls');
  const toolCalls = (calls ?? []).map(({ id = '', function: { name, arguments: json } = {} }) => {
    const args = typeof json === 'string' && parseObject(json);
    demand(name && args, `The tool call ${id} needs a name, and arguments that are a JSON object in a string`);
    return { id, name, args };
  });
  const reasoning = message.reasoning_content ?? undefined;
  return { role, ...content, toolCalls, toolCallId: message.tool_call_id, reasoning };
}

function readContent({ content }: WireMessage) {
  if (!Array.isArray(content)) return { text: content ?? '', images: [] };
  for (const { type } of content) demand(type === 'text' || type === 'image_url', `Invalid content type "${type}"`);
  return {
    text: content.flatMap((part) => part.text ?? []).join('\n'),
    images: content.flatMap((part) => (part.type === 'image_url' ? (part.image_url?.url ?? '') : [])),
  };
}
