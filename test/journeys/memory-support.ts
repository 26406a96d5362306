import { expect } from 'vitest';
import { DAY_MS } from '../../src/base/clock.ts';
import type { Step } from '../simulators/model/step.ts';
import { startWorld, type WorldOptions } from './world.ts';

/** A world in which the memory model is `thinking`, with replies of its own, and the chat's model says "Fine." */
export async function startMemoryWorld(options: WorldOptions = {}) {
  const settings = { 'memory.extract': true, 'memory.model': 'sim/thinking', ...options.settings };
  const world = await startWorld({ ...options, settings });
  const replies: Step[] = [];
  world.model.script = ({ model }) => (model === 'thinking' ? (replies.shift() ?? '{"items":[]}') : 'Fine.');
  const own = { contactId: world.ownerId, kind: 'speaker', key: world.phone.userId } as const;

  async function stored(archived = false) {
    const scopes = await world.api.memory.scopes();
    const lists = scopes.map(({ id }) => world.api.memory.list({ scopeId: id, archived, limit: 1000 }));
    return (await Promise.all(lists)).flat();
  }
  const texts = async (archived = false) => (await stored(archived)).map(({ text }) => text).sort();

  return Object.assign(world, {
    own,
    replies,
    stored,
    texts,
    finds: (...items: object[]) => replies.push('```json\n' + JSON.stringify({ items }) + '\n```'),
    memoryCalls: () => world.model.requests.filter(({ model }) => model === 'thinking'),
    holds: (...expected: string[]) => expect.poll(() => texts()).toEqual(expected.sort()),

    /** Sends a message, and returns it as the model got it. */
    async sent(text: string, from = world.phone) {
      await world.ask(text, from);
      return world.model.requests.findLast(({ model }) => model === 'chat')!.lastUserText;
    },

    /** Time with the editor open. */
    async live(days: number) {
      for (let left = days; left > 0; left -= 2) {
        await world.clock.advance(Math.min(2, left) * DAY_MS);
        await world.clock.advance(0);
      }
    },
  });
}
