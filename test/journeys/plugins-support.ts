import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { startWeb } from '../support/simulated-web.ts';
import { startWorld, type WorldOptions } from './world.ts';

/** A world with a simulated web, whose model calls the tools it is told to and repeats their results. */
export async function startToolWorld({ settings, ...options }: WorldOptions = {}) {
  const web = await startWeb();
  const world = await startWorld({
    speed: 3,
    ...options,
    settings: { ...web.settings, 'reply.footer': false, ...settings },
  });
  const { model, api, phone, clock } = world;
  // The service limits the bot's sends over all chats together, so people write one after another.
  const takeTurns = () => clock.advance(3000);

  /** Returns what the model was given back. */
  async function use(name: string, args: object = {}, { approve = false, from = phone, text = 'go' } = {}) {
    await takeTurns();
    let result = '';
    model.reply({ toolCalls: [{ name, args }] }, ({ toolResults }) => ((result = toolResults[0]!.text), 'Finished.'));
    from.send(text);
    if (approve) {
      await from.sees('Approval needed', { timeoutMs: 15_000 });
      from.send('yes');
    }
    await from.sees('Finished.', { timeoutMs: 20_000 });
    return result;
  }

  async function admitGuest() {
    const guest = world.sim.phone('guest');
    const id = `ilink:${guest.userId}`;
    guest.send('let me in');
    await expect.poll(async () => (await api.contacts.list()).map((contact) => contact.id)).toContain(id);
    await api.contacts.setRole(id, 'guest');
    return { guest, id };
  }

  async function toolNames(from = phone) {
    await takeTurns();
    model.reply('Listed.');
    from.send('hello');
    await from.sees('Listed.');
    return model.requests.at(-1)!.toolNames;
  }

  function write(files: Record<string, string>, folder = join(world.dataFolder, 'plugins')) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  }

  const view = async (id: string) => (await world.api.plugins.list()).find((each) => each.id === id);
  const becomes = (id: string, expected: object) =>
    expect.poll(() => view(id), { timeout: 20_000, interval: 50 }).toMatchObject(expected);
  return Object.assign(world, { web, use, admitGuest, toolNames, write, view, becomes });
}
