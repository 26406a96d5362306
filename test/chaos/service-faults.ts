import type { Endpoint, Mishap } from '../simulators/ilink/faults.ts';
import type { IlinkSimulator } from '../simulators/ilink/simulator.ts';
import type { Random } from './random.ts';

type Spell = (sim: IlinkSimulator, random: Random) => void;

const SWITCHES = [
  'silentDrop',
  'emptySuccess',
  'holdDelivery',
  'bareRefusal',
  'shortWindow',
  'replayBatches',
  'uploadParamOnly',
  'down',
] as const;
const MISHAPS: Mishap[] = ['stall', 'reset', '403', '5xx', 'refuse', 'lost-reply'];
const CDN_MISHAPS: Mishap[] = ['stall', 'reset', '403', '5xx', 'cdn-500', 'cdn-no-header'];
const CDN_ENDPOINTS = new Set<Endpoint>(['upload', 'download']);

/** Strikes every kind of request, and the rare file transfers more often. */
const mishapSpell =
  (mishap: Mishap, onCdn: boolean): Spell =>
  (sim, random) => {
    sim.faults.decide = (endpoint) =>
      CDN_ENDPOINTS.has(endpoint) === onCdn && random.percent(onCdn ? 90 : 25) ? mishap : undefined;
  };

/** The service lets fewer sends through than the bridge expects. */
const throttle =
  (name: 'penaltyGrows' | 'refusalBurnsClientId'): Spell =>
  (sim) => {
    sim.faults[name] = true;
    sim.limits.burstWindowMs *= 3;
  };

/** The faults of the login and of a dead token are met when the phones log in. */
export const SERVICE_FAULTS: Record<string, Spell> = Object.fromEntries([
  ...SWITCHES.map((name): [string, Spell] => [name, (sim) => void (sim.faults[name] = true)]),
  ...(['penaltyGrows', 'refusalBurnsClientId'] as const).map((name) => [name, throttle(name)]),
  ...(['same-id', 'new-id', 'no-id'] as const).map((kind): [string, Spell] => [
    `duplicates ${kind}`,
    (sim) => void (sim.faults.duplicates = kind),
  ]),
  ...MISHAPS.map((mishap) => [`api ${mishap}`, mishapSpell(mishap, false)]),
  ...CDN_MISHAPS.map((mishap) => [`cdn ${mishap}`, mishapSpell(mishap, true)]),
  ['replayLastBatch', (sim: IlinkSimulator) => sim.replayLastBatch()],
]);

/** Returns the way to end it. */
export function startServiceFault(name: string, sim: IlinkSimulator, random: Random) {
  const limits = { ...sim.limits };
  SERVICE_FAULTS[name]!(sim, random);
  return () => {
    sim.faults.clear();
    Object.assign(sim.limits, limits);
    sim.releaseHeld();
    sim.endPolls();
  };
}
