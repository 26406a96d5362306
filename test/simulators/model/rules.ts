import { countTokens, demand, type Dialect, type Message, type ModelRequest, type ModelSpec } from './request.ts';

const TOKENS_PER_IMAGE = 1000;
const TOKENS_PER_MESSAGE = 4;
const DEFAULT_CONTEXT_WINDOW = 1_000_000;

/** A model misses only its own reasoning, not that of one that answered before a failover. */
export const callKey = ({ api, model }: ModelRequest, id: string) => `${api} ${model} ${id}`;

export function promptTokens({ system, messages, body }: ModelRequest) {
  const size = ({ text, images, toolCalls }: Message) =>
    TOKENS_PER_MESSAGE +
    images.length * TOKENS_PER_IMAGE +
    countTokens(text) +
    (toolCalls.length > 0 ? countTokens(JSON.stringify(toolCalls)) : 0);
  return messages.reduce(
    (sum, message) => sum + size(message),
    countTokens(system + (JSON.stringify(body.tools) ?? '')),
  );
}

/** Throws what a real provider would answer. `reasoningByCall` holds what this server thought before each call. */
export function enforce(
  request: ModelRequest,
  spec: ModelSpec,
  dialect: Dialect,
  reasoningByCall: Map<string, string>,
) {
  const { messages, toolNames, inputTokens } = request;
  demand(messages.length > 0, 'messages: at least one message is required');
  for (const name of toolNames) demand(/^[\w-]{1,64}$/.test(name), `Invalid tool name "${name}"`);
  demand(new Set(toolNames).size === toolNames.length, 'Tool names must be unique');
  demand(
    spec.vision || messages.every(({ images }) => images.length === 0),
    `Invalid content type: image_url is only supported by certain models, and ${spec.id} does not support image input`,
  );
  checkPairing(messages);
  for (const { toolCalls, reasoning } of messages) {
    for (const { id } of toolCalls) {
      const thought = reasoningByCall.get(callKey(request, id));
      const fieldRequired = spec.thinking && request.api === 'openai';
      demand(
        thought ? reasoning === thought : !fieldRequired || reasoning !== undefined,
        request.api === 'openai'
          ? `The reasoning_content in the thinking mode must be passed back to the API (tool call ${id})`
          : `Expected a thinking block, with its signature, before tool_use ${id}`,
      );
    }
  }
  const limit = spec.contextWindow ?? DEFAULT_CONTEXT_WINDOW;
  if (inputTokens > limit) throw dialect.tooLong(inputTokens, limit);
}

function checkPairing(messages: Message[]) {
  const open = new Set<string | undefined>();
  const demandAllAnswered = () => demand(open.size === 0, `Tool calls without a result: ${[...open].join(', ')}`);
  for (const { role, toolCalls, toolCallId } of messages) {
    if (role === 'tool') {
      demand(open.delete(toolCallId), `The tool result ${toolCallId} answers no call of the preceding message`);
      continue;
    }
    demandAllAnswered();
    for (const { id } of toolCalls) {
      demand(id && !open.has(id), `Each tool call needs an id of its own, not "${id}"`);
      open.add(id);
    }
  }
  demandAllAnswered();
}
