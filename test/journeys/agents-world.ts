import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Traits } from '../agents/acp/scripted-agent.child.ts';
import { scriptedAgent } from '../agents/acp/scripted-agent.ts';
import { tempFolder } from '../support/basics.ts';
import { startWorld } from './world.ts';

/** Starting three processes takes a while on a busy machine. */
const PATIENCE = { timeoutMs: 20_000 };

/** The owner is in the project "shop", which the scripted agent serves. */
export async function startAgentWorld(traits: Traits = {}, entry: object = {}) {
  const agent = scriptedAgent(tempFolder(), traits);
  const world = await startWorld({
    settings: { agents: [{ ...agent.entry, ...entry }] },
    projects: { shop: { 'a.txt': 'one\n' } },
    speed: 5,
  });
  await world.ask('/project shop');
  await world.ask('/agent scripted');
  const shop = world.folders.shop!;
  const sees = async (expected?: string, phone = world.phone) => (await phone.sees(expected, PATIENCE)).text;
  return {
    world,
    agent,
    shop,
    sees,
    file: (name: string) => (existsSync(join(shop, name)) ? readFileSync(join(shop, name), 'utf8') : undefined),
    ask(text: string, phone = world.phone) {
      phone.markRead();
      phone.send(text);
      return sees(undefined, phone);
    },
  };
}
