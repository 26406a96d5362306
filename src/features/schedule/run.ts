import type { Bridge } from '../../bridge/bridge.ts';
import { type Session, titleFrom } from '../../bridge/sessions.ts';
import { planAfterRun } from '../../schedule/decide.ts';
import { type Job, tagOf } from './job.ts';
import type { Jobs } from './jobs.ts';
import { phrases } from './phrases.ts';
import { placeOf } from './place.ts';

const RUN_NOTE = '[A scheduled job is due. Do it now; your answer goes to the user.]';

interface Due {
  dueAt: number;
  late: boolean;
}

/** Starts a run and plans the next in one commit, so that no crash or handover can repeat or lose it. */
export function runJob(bridge: Bridge, jobs: Jobs, job: Job, due: Due): void {
  const { store, clock, log } = bridge;
  store.commit(() => {
    const overlaps = jobs.isRunning(job);
    if (overlaps) log.info(`Job ${job.id}: left out, since its last run has not ended.`);
    const session = overlaps ? undefined : start(bridge, job, due);
    jobs.save({ ...job, sessionId: session?.id ?? job.sessionId, plan: planAfterRun(job.timing, clock.now()) });
  });
}

function start(bridge: Bridge, job: Job, { dueAt, late }: Due): Session | undefined {
  const { outbox, dispatcher, settings, log } = bridge;
  const say = phrases[settings.get('language')];
  const place = placeOf(bridge, job);
  log.info(`Job ${job.id}: due${late ? ', late' : ''}, ${place.kind}.`);
  if (place.kind === 'unknown-contact' || place.kind === 'not-allowed') return undefined;

  const tag = tagOf(job);
  const title = `⏰ ${job.kind === 'reminder' ? say.reminder : titleFrom(job.text)}`;
  const header = late ? `${title}\n${say.late(say.time(dueAt))}` : `${title} · ${say.time(dueAt)}`;
  if (place.kind === 'unknown-project' || job.kind === 'reminder') {
    const markdown = place.kind === 'ready' ? job.text : say.projectNotOpen(job.project);
    outbox.withdraw(tag);
    outbox.post({ contactId: place.contact.id, tag, header, markdown });
    return undefined;
  }
  const session = sessionFor(bridge, job, place.contact.id, place.projectId);
  const titled = { ...session, title: session.title || title };
  dispatcher.inject(titled, `${RUN_NOTE}\n${job.text}`, { header, replaces: tag }, job.senderId);
  return session;
}

function sessionFor({ sessions }: Bridge, { sessionId }: Job, contactId: string, projectId: string): Session {
  const last = sessionId === undefined ? undefined : sessions.find(sessionId);
  const fits = last?.contactId === contactId && last.projectId === projectId && !last.archived;
  return fits ? last : sessions.create(contactId, projectId);
}
