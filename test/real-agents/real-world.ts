import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { startWorld } from '../journeys/world.ts';
import type { ModelSimulator } from '../simulators/model/simulator.ts';
import type { Step } from '../simulators/model/step.ts';
import { tempFolder } from '../support/basics.ts';
import { configure, type RealAgent } from './real-agents.ts';

const PATIENCE = { timeoutMs: 90_000 };

export const isSelected = ({ id }: RealAgent) => process.env.REAL_AGENTS?.split(',').includes(id) ?? true;

/** Agents also ask their model for titles and the like. Only requests that offer the shell are the work itself. */
export function scriptWork(model: ModelSimulator, agent: RealAgent) {
  const steps: Step[] = [];
  const isWork = ({ toolNames }: { toolNames: string[] }) => toolNames.includes(agent.shell('').name);
  model.models.push(...(agent.models ?? []).map((id) => ({ id })));
  model.script = (request) => (isWork(request) ? (steps.shift() ?? 'Nothing more.') : 'An aside');
  return {
    will: (...next: Step[]) => void steps.splice(0, steps.length, ...next),
    latest: () => model.requests.findLast(isWork),
  };
}

/** The owner is in the project "shop", which a real agent serves. */
export async function startRealWorld(agent: RealAgent) {
  const home = tempFolder();
  const world = await startWorld({ projects: { shop: { 'a.txt': 'one\n' } }, speed: 1 });
  world.configure({ agents: [configure(agent, home, world.model)], agent: agent.id });
  await world.ask('/project shop');
  const path = (name: string) => join(world.folders.shop!, name);
  const { will, latest } = scriptWork(world.model, agent);
  const file = (name: string) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : undefined);

  async function ask(text: string, expected?: string | RegExp) {
    world.phone.markRead();
    world.phone.send(text);
    return (await world.phone.sees(expected, PATIENCE)).text;
  }

  async function stopsWhileThinking() {
    will({ stall: true });
    world.phone.send('think for ever');
    await expect.poll(() => latest()?.raw).toContain('think for ever');
    const stalled = latest()!;
    await ask('/stop');
    await expect.poll(() => stalled.aborted).toBe(true);
  }

  return { world, will, latest, path, file, ask, stopsWhileThinking };
}
