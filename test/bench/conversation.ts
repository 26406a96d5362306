import { median, medianOf } from './figures.ts';
import type { Inputs } from './inputs.ts';
import type { Stage } from './stage.ts';

const MESSAGES = 15;
const COMMANDS = 7;

export const ROWS = {
  firstPoll: { label: 'start to first poll', unit: 'ms', limit: 350, ratio: 35 },
  toModel: { label: 'message to model request', unit: 'ms', limit: 7, ratio: 25 },
  toReply: { label: 'message to reply sent', unit: 'ms', limit: 20, ratio: 12 },
  status: { label: '/status', unit: 'ms', limit: 4, ratio: 14 },
  memory: { label: 'idle memory added', unit: 'MB', limit: 50, ratio: 16 },
  requestSize: { label: 'request size for "你好"', unit: 'kB', limit: 8, ratio: 7 },
} as const;

export async function chatAWhile(stage: Stage, inputs: Inputs) {
  const chats = [];
  for (let count = 0; count < MESSAGES; count++) chats.push(await stage.chat(`我${inputs.sentence()}`));
  return { toModel: median(chats.map(({ toModel }) => toModel)), toReply: median(chats.map(({ toReply }) => toReply)) };
}

/** The same talk for every bridge, starting with the first message after its start. `settle` follows that one. */
export async function converse(stage: Stage, inputs: Inputs, settle?: (firstToModel: number) => Promise<unknown>) {
  const first = await stage.chat('你好');
  await settle?.(first.toModel);

  return {
    firstToModel: first.toModel,
    requestSize: first.requestBytes / 1000,
    ...(await chatAWhile(stage, inputs)),
    status: await medianOf(COMMANDS, () => stage.command('/status')),
  };
}
