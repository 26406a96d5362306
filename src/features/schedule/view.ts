import type { Language } from '../../base/language.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { DAILY } from '../../bridge/projects.ts';
import { titleFrom } from '../../bridge/sessions.ts';
import type { Job, JobState, JobView } from './job.ts';
import type { Jobs } from './jobs.ts';
import { explainWhen, phrases } from './phrases.ts';
import { placeOf } from './place.ts';

export function viewOf(bridge: Bridge, jobs: Jobs, job: Job, language: Language): JobView {
  const { id, kind, text, paused, fromSettings, timing, plan, problem } = job;
  const say = phrases[language];
  const place = placeOf(bridge, job);
  const view = (state: JobState, ...facts: (string | false)[]): JobView => ({
    id,
    kind,
    text,
    paused,
    fromSettings,
    state,
    contactId: place.contact?.id,
    title: titleFrom(text),
    summary: facts.filter(Boolean).join(' · '),
    repeats: timing.kind === 'cron' ? [timing.cron, timing.timeZone].join(' ').trim() : undefined,
  });
  if (problem) return view('cannot-run', explainWhen(problem, language));
  if (place.kind !== 'ready') return view('cannot-run', say.cannotRun[place.kind]);

  const next = paused
    ? say.states.paused
    : plan.nextAt !== undefined && say.next(say.time(plan.nextAt, bridge.clock.now()));
  const project = place.projectId !== DAILY && bridge.projects.nameOf(place.projectId, '');
  if (jobs.hasUnsentResult(job) && bridge.outbox.standing(place.contact.id).left === 0) {
    return view('held', say.states.held, next, project);
  }
  if (!bridge.projects.isAvailable(place.projectId))
    return view('cannot-run', say.cannotRun['unknown-project'], project);
  if (jobs.isRunning(job)) return view('running', say.states.running, next, project);
  if (!next && jobs.hasUnsentResult(job)) return view('running', say.states.sending, project);
  return view(paused ? 'paused' : 'scheduled', next, project);
}
