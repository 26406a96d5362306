import { setTimeout } from 'node:timers/promises';
import { HOUR_MS, MINUTE_MS } from '../../src/base/clock.ts';
import { MODEL_FAULTS } from './model-script.ts';
import { Random } from './random.ts';
import { SERVICE_FAULTS, startServiceFault } from './service-faults.ts';
import type { Stage } from './stage.ts';
import { until } from './until.ts';

const MESSAGES_PER_ROUND = 10;
/** The longest pause between two messages, in real time. */
const MAX_GAP_MS = 40;
const MAX_PING_MS = 60;
const MAX_CATCH_UP_MS = 2000;
const LEAPS_MS = [MINUTE_MS, 11 * MINUTE_MS, 2 * HOUR_MS, 16 * HOUR_MS, 25 * HOUR_MS];

/** Returns the way to end it. */
type Trouble = () => (() => unknown) | void;

/** Sends the messages in rounds. Each has troubles of its own, and most end a window. Returns what was done. */
export async function storm(stage: Stage, { kills, messages }: { kills: number; messages: number }) {
  const { seed, sim, desk, users, weather } = stage;
  const [random, mishaps, modelLuck] = ['storm', 'mishaps', 'model'].map((name) => new Random(seed, name)) as [
    Random,
    Random,
    Random,
  ];
  const done = new Map<string, number>();
  const count = (name: string) => (done.set(name, (done.get(name) ?? 0) + 1), name);

  const dealModelFault = modelLuck.deck(Object.keys(MODEL_FAULTS));
  weather.nextModelFault = () => (modelLuck.percent(20) ? count(dealModelFault()) : undefined);
  const dealServiceFault = random.deck(Object.keys(SERVICE_FAULTS));
  const dealTrouble = random.deck(Object.entries(machineTroubles(stage, new Random(seed, 'machine'))));

  const rounds = Math.max(kills, Math.ceil(messages / MESSAGES_PER_ROUND));
  const shareOf = (total: number, round: number) =>
    Math.floor((total * (round + 1)) / rounds) - Math.floor((total * round) / rounds);
  for (let round = 0; round < rounds; round++) {
    // Now and then the next blow falls on a window that is still taking over.
    if (random.percent(90)) await catchUp(stage);
    const ends: ((() => unknown) | undefined)[] = [
      random.percent(70) ? startServiceFault(count(dealServiceFault()), sim, mishaps) : undefined,
    ];
    const length = shareOf(messages, round);
    const [troubleAt, killAt] = [random.below(length), length - 1 - random.below(Math.ceil(length / 4))];
    const kill = () => {
      const bystander = desk.windows[random.below(3)];
      const victim = (random.percent(80) ? desk.leader : bystander) ?? bystander ?? desk.windows[0]!;
      count(victim.leads ? 'kills of the leader' : 'kills of another window');
      return desk.end(victim, 'killed');
    };
    for (let index = 0; index < length; index++) {
      if (index === troubleAt && random.percent(50)) {
        const [name, start] = dealTrouble();
        count(name);
        ends.push(start() ?? undefined);
      }
      users.writeNext();
      // On a slow machine the messages come no faster than the leader turns to them.
      await Promise.race([desk.leader?.control.ping().catch(() => undefined), setTimeout(MAX_PING_MS)]);
      await setTimeout(random.below(MAX_GAP_MS));
      if (index === killAt && shareOf(kills, round)) await kill();
    }
    if (length === 0) await kill();
    for (const end of ends) await end?.();
    if ((round + 1) % 100 === 0) console.log(`Round ${round + 1} of ${rounds}`);
  }
  weather.nextModelFault = () => undefined;
  const all = [...Object.keys(SERVICE_FAULTS), ...Object.keys(MODEL_FAULTS)];
  return {
    machine: [...done].filter(([name]) => !all.includes(name)),
    faults: all.length,
    unmet: all.filter((name) => !done.has(name)),
  };
}

/** Without this, most messages would die three times and be set aside, which proves little. */
async function catchUp({ desk, sim, phones }: Stage) {
  await desk.led();
  await until(() => sim.openPolls >= phones.length, MAX_CATCH_UP_MS);
  const isCalm = async () => ((await desk.leader?.api.state().catch(() => undefined))?.runningTurns ?? Infinity) <= 2;
  await until(isCalm, MAX_CATCH_UP_MS, 20);
}

function machineTroubles({ desk, disk, clock }: Stage, random: Random): Record<string, Trouble> {
  const leap = () => void clock.advance(random.pick(LEAPS_MS));
  const freeze = (windows = desk.windows) => {
    for (const window of windows) window.freeze();
    return async () => {
      await setTimeout(random.below(400));
      for (const window of windows) window.thaw();
    };
  };
  const setDate = (skewMs: number) =>
    void Promise.allSettled(desk.windows.map(({ control }) => control.skewClock(skewMs)));
  return {
    'clock leaps': leap,
    'clocks set wrong'() {
      setDate(random.pick([-1, 1]) * random.pick(LEAPS_MS));
      return () => setDate(0);
    },
    reloads() {
      const closed = desk.leader && desk.end(desk.leader, 'closed');
      return () => closed;
    },
    ...(process.platform !== 'win32' && {
      freezes: () => freeze([desk.leader ?? random.pick(desk.windows)]),
      sleeps() {
        const thaw = freeze();
        leap();
        return thaw;
      },
    }),
    ...(disk && {
      'full disks'() {
        disk.fill();
        return async () => {
          // Long enough for the next leader to have to start on it.
          await setTimeout(random.below(800));
          disk.free();
        };
      },
    }),
  };
}
