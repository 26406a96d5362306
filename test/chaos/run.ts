import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { HOUR_MS } from '../../src/base/clock.ts';
import { describeError } from '../../src/base/errors.ts';
import { probeSwallowing, settle } from './calm.ts';
import { check } from './check.ts';
import { logIn } from './log-in.ts';
import { printInvariant, printVerdict } from './report.ts';
import { soak } from './soak.ts';
import { setStage } from './stage.ts';
import { storm } from './storm.ts';

const USAGE = `npm run chaos -- [--short | --soak] [--seed N] [--kills N] [--messages N] [--keep]

The seed fixes the messages and the troubles. Where each one strikes is up to the scheduler.
--keep leaves the logs, the evidence and the data folder behind, as a failed run does.`;

/** `speed` is that of the clock, which shortens pacing and backoff. */
const PLANS = {
  full: { kills: 1000, messages: 10_000, speed: 30 },
  short: { kills: 25, messages: 250, speed: 30 },
  soak: { kills: 0, messages: 100_000, speed: 100 },
};

function readOptions() {
  const [flag, number] = [{ type: 'boolean' }, { type: 'string' }] as const;
  const { values } = parseArgs({
    options: { short: flag, soak: flag, keep: flag, seed: number, kills: number, messages: number },
  });
  const plan = { seed: 1, ...PLANS[values.soak ? 'soak' : values.short ? 'short' : 'full'] };
  for (const name of ['seed', 'kills', 'messages'] as const) {
    if (!/^\d{1,9}$/.test(values[name] ?? '0')) throw new Error(`--${name} must be a whole number.`);
    plan[name] = Number(values[name] ?? plan[name]);
  }
  if (plan.messages === 0) throw new Error('--messages must be at least 1.');
  if (values.soak && plan.kills > 0) throw new Error('A soak has no kills.');
  return { ...values, ...plan };
}

async function run(options: ReturnType<typeof readOptions>) {
  const { seed, kills, messages, speed } = options;
  console.log(`Seed ${seed}: ${kills} kills, ${messages} messages`);
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'wechat-chaos-')));
  const stage = await setStage({
    root,
    seed,
    speed,
    diskMegabytes: options.soak ? undefined : 32 + Math.ceil(messages / 100),
  });
  const interrupt = () => void stage.strike().finally(() => process.exit(130));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const startedAt = performance.now();
  const stopped: string[] = [];
  let growth: string[] | undefined;
  let spared: string[] | undefined;
  try {
    await logIn(stage);
    if (options.soak) growth = await soak(stage, messages);
    else {
      const { machine, faults, unmet } = await storm(stage, { kills, messages });
      console.log(
        `\n${machine
          .map(([name, count]) => `${name}: ${count}`)
          .sort()
          .join(', ')}`,
      );
      if (kills >= PLANS.full.kills) spared = [...unmet, ...(stage.whyNoDisk ? ['a full disk'] : [])];
      if (stage.whyNoDisk) console.log(`The full disk was skipped: ${stage.whyNoDisk}`);
      console.log(
        `Faults of the service and the model: ${faults - unmet.length} of ${faults} kinds${unmet.length > 0 ? `, all but ${unmet.join(', ')}` : ''}`,
      );
    }
    await settle(stage);
    await probeSwallowing(stage);
    // A menu that the service swallowed holds its message until it expires.
    await stage.clock.advance(HOUR_MS);
    await settle(stage);
  } catch (error) {
    stopped.push(describeError(error));
  } finally {
    await stage.strike();
  }

  const verdict = check(stage.evidence);
  printVerdict(verdict, stage.evidence);
  if (growth) printInvariant('memory, handles and timers stay flat', growth);
  if (spared) printInvariant('every kind of trouble struck', spared);
  if (verdict.answered === 0) stopped.push('No message was answered.');
  printInvariant('the run reached its end', stopped);
  console.log(`\nTook ${Math.round((performance.now() - startedAt) / 1000)} s`);
  const passed = [...Object.values(verdict.faults), growth ?? [], spared ?? [], stopped].every(
    (faults) => faults.length === 0,
  );
  if (passed && !options.keep) rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  else {
    const plain = (_: string, value: unknown) => (value instanceof Map || value instanceof Set ? [...value] : value);
    writeFileSync(
      join(root, 'evidence.json'),
      JSON.stringify({ timeOrigin: performance.timeOrigin, ...stage.evidence, verdict }, plain),
    );
    console.log(`Logs, evidence and data are in ${root}`);
  }
  return passed;
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${describeError(error)}\n\n${USAGE}`);
  process.exit(2);
}
process.exit((await run(options)) ? 0 : 1);
