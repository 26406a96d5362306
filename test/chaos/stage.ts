import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeError } from '../../src/base/errors.ts';
import { migrations } from '../../src/store/migrations.ts';
import { openStore } from '../../src/store/open.ts';
import { IlinkSimulator } from '../simulators/ilink/simulator.ts';
import { ModelSimulator } from '../simulators/model/simulator.ts';
import { simulatedSettings } from '../support/simulated-settings.ts';
import { buildWindowProgram } from '../support/window-process-build.ts';
import { SharedClock } from '../support/window-process-clock.ts';
import { Profile } from '../support/window-process-files.ts';
import { Desk } from './desk.ts';
import { noEvidence } from './evidence.ts';
import { messageMark, messagesIn } from './marks.ts';
import { modelScript } from './model-script.ts';
import { Random } from './random.ts';
import { SmallDisk } from './small-disk.ts';
import { Users } from './users.ts';
import { witnessService } from './witness.ts';

const PROJECTS = ['amber', 'birch', 'cedar'];
/** Each has a bot of its own, since the service paces a bot's sends. */
const PEOPLE = ['ann', 'bo', 'cy', 'di', 'ed', 'flo'];

export interface StageOptions {
  root: string;
  seed: number;
  speed: number;
  /** Without it, the data goes on the ordinary disk. */
  diskMegabytes?: number;
}

export type Stage = Awaited<ReturnType<typeof setStage>>;

/** Three real windows, and the service, the model and the people around them. */
export async function setStage({ root, seed, speed, diskMegabytes }: StageOptions) {
  const makeFolder = (name: string) => mkdirSync(join(root, name), { recursive: true }) && join(root, name);
  const [diskFolder, runsFolder, ...folders] = ['disk', 'runs', ...PROJECTS].map(makeFolder) as [
    string,
    string,
    ...string[],
  ];
  const dataFolder = join(diskFolder, 'data');
  const program = await buildWindowProgram(join(root, 'build'));
  const clock = new SharedClock({ speed });
  const sim = await IlinkSimulator.start({ clock, keepLog: false });
  const model = await ModelSimulator.start({ clock, keepLog: false });
  const phones = PEOPLE.map((name) => sim.phone(name));
  const profile = new Profile(join(root, 'profile'));
  profile.configure({
    ...simulatedSettings(sim, model),
    'router.openViking.url': model.origin,
    language: 'en',
    fallbackModels: ['sim/vision'],
    admins: phones.slice(1).map(({ userId }) => userId),
    'sessions.concurrency': PEOPLE.length,
    'compaction.tokens': 8000,
  });

  const evidence = noEvidence();
  const users = new Users(phones, PROJECTS, evidence, new Random(seed, 'users'));
  witnessService(sim, phones, users.numbers, evidence);
  const weather = { nextModelFault: (): string | undefined => undefined };
  model.script = modelScript({
    wishes: users.wishes,
    evidence,
    commandFor: (id) => `echo ran >> "${join(runsFolder, messageMark(id))}"`,
    nextFault: () => weather.nextModelFault(),
  });

  const mounted = diskMegabytes === undefined ? 'it was not asked for' : SmallDisk.mount(diskFolder, diskMegabytes);
  const disk = typeof mounted === 'string' ? undefined : mounted;
  const logFile = join(root, 'windows.log');
  const options = { program, dataFolder, profileFolder: profile.folder, folders, clock, logFile };
  const desk = new Desk(options, evidence, () => disk?.isFull ?? false);

  async function openStoreOnceMore() {
    const log = { debug() {}, info() {}, warn() {}, error() {} };
    const onProblem = (error: { fault: string }) =>
      error.fault === 'damaged' && evidence.storeFaults.push(describeError(error));
    const store = await openStore({ folder: join(dataFolder, 'store'), migrations, log, onProblem });
    const { integrity_check: result } = store.get<{ integrity_check: string }>('PRAGMA integrity_check')!;
    if (result !== 'ok') evidence.storeFaults.push(result);
    await store.close();
  }

  return {
    seed,
    clock,
    sim,
    phones,
    users,
    desk,
    disk,
    whyNoDisk: typeof mounted === 'string' ? mounted : undefined,
    dataFolder,
    weather,
    evidence,

    /** Ends everything that was started, and completes the evidence. */
    async strike() {
      try {
        await desk.close();
        await Promise.all([sim.close(), model.close()]);
        disk?.free();
        await openStoreOnceMore().catch((error: unknown) => evidence.storeFaults.push(describeError(error)));
        if (disk) cpSync(dataFolder, join(root, 'data'), { recursive: true });
      } finally {
        disk?.unmount();
      }
      for (const name of readdirSync(runsFolder)) {
        evidence.runs.set(messagesIn(name)[0]!, readFileSync(join(runsFolder, name), 'latin1').split('\n').length - 1);
      }
      evidence.breaches.push(...sim.violations, ...model.rejections.map(({ message }) => `model: ${message}`));
    },
  };
}
