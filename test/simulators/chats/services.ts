import { expect, onTestFinished } from 'vitest';
import type { World } from '../../journeys/world.ts';
import { DshSimulator } from '../dsh/simulator.ts';
import { ReaderHookSimulator } from '../reader-hook/simulator.ts';
import { WechatAiSimulator } from '../wechat-ai/simulator.ts';

export const SIMULATORS = { 'wechat-ai': WechatAiSimulator, 'reader-hook': ReaderHookSimulator, dsh: DshSimulator };
export type ServiceId = keyof typeof SIMULATORS;
export type SimulatorOf<Id extends ServiceId> = Awaited<ReturnType<(typeof SIMULATORS)[Id]['start']>>;
export const SERVICE_IDS = Object.keys(SIMULATORS) as ServiceId[];

/** Starts a service on the world's clock, switches its channel on, and waits until it is connected. */
export async function joinService<Id extends ServiceId>(world: World, id: Id) {
  const sim = (await SIMULATORS[id].start({ clock: world.clock })) as SimulatorOf<Id>;
  onTestFinished(async () => {
    await sim.close();
    expect(sim.violations).toEqual([]);
  });
  await world.api.channels.saveSecrets(id, sim.secrets);
  world.configure(sim.settings);
  await expect.poll(() => stateOf(world, id)).toBe('connected');
  return sim;
}

export async function stateOf(world: World, id: string) {
  return (await world.api.state()).channels.find((channel) => channel.id === id)?.status.state;
}
