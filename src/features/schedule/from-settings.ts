import { createHash } from 'node:crypto';
import type { Bridge } from '../../bridge/bridge.ts';
import { DAILY } from '../../bridge/projects.ts';
import { planAfterRun, planFrom } from '../../schedule/decide.ts';
import { readWhen } from '../../schedule/when.ts';
import type { SettingValue } from '../../settings/declarations.ts';
import type { Job } from './job.ts';
import type { Jobs } from './jobs.ts';
import { SETTINGS_MIN_GAP_MS } from './limits.ts';
import { explainWhen } from './phrases.ts';

type Entry = SettingValue<'jobs'>[number];

/**
 * Takes one step towards mirroring `wechat.jobs` in the store, and returns false when none was left. An entry that has
 * not changed keeps its next run, its session and its pause.
 */
export function followSettings({ settings, clock, log }: Bridge, jobs: Jobs): boolean {
  const wanted = new Map(settings.get('jobs').map((entry) => [idOf(entry), entry]));
  const stored = jobs.all().filter(({ fromSettings }) => fromSettings);
  const dropped = stored.find(({ id }) => !wanted.has(id));
  if (dropped) {
    // A slip in settings.json empties the list, and must not cost the jobs what they keep.
    if (settings.problemOf('jobs')) return false;
    jobs.delete(dropped);
    return true;
  }
  const added = [...wanted].find(([id]) => !stored.some((job) => job.id === id));
  if (!added) return false;
  const job = jobOf(...added, clock.now());
  if (job.problem) log.warn(`wechat.jobs, "${added[1].cron}": ${explainWhen(job.problem, 'en')}`);
  jobs.save(job);
  return true;
}

function idOf(entry: Entry): string {
  return createHash('sha256').update(JSON.stringify(entry)).digest('hex').slice(0, 8);
}

function jobOf(
  id: string,
  { cron, timeZone, prompt, reminder = '', contact, project = DAILY }: Entry,
  now: number,
): Job {
  const kind = prompt ? 'prompt' : 'reminder';
  const common = { id, kind, text: prompt ?? reminder, contact, project, fromSettings: true, paused: false } as const;
  const reading = readWhen(cron, { now, timeZone, minGapMs: SETTINGS_MIN_GAP_MS });
  if (reading.kind === 'timing') return { ...common, timing: reading.timing, plan: planFrom(reading.timing, now) };
  const plan = planAfterRun({ kind: 'once', at: now }, now);
  return { ...common, timing: { kind: 'cron', cron, timeZone }, plan, problem: reading };
}
