import type * as z from 'zod';
import type { ModelRoute } from '../models/model.ts';
import { visibleText } from '../text/visible.ts';

/** One question to the memory model, about a text written at some time. */
export type Ask = (instructions: string, text: string, at: number) => Promise<string>;

export function askWith(model: ModelRoute, signal: AbortSignal): Ask {
  return async (system, text, at) => {
    const reply = await model.complete({
      system,
      history: [{ type: 'user', at, inboxId: 0, text }],
      tools: [],
      signal,
    });
    signal.throwIfAborted();
    return visibleText(reply.text).trim();
  };
}

/** Models wrap their JSON in fences and remarks. The error never repeats the reply, which is private. */
export function parseReply<Schema extends z.ZodType>(reply: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1)));
  } catch {
    throw new Error('The memory model did not answer with the JSON it was asked for');
  }
}
