import { randomUUID } from 'node:crypto';
import type { Language } from '../../base/language.ts';
import { isAdmin } from '../../bridge/access.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { joinBlocks } from '../../bridge/outbox/plan.ts';
import { planFrom, runsAtRisk } from '../../schedule/decide.ts';
import { readWhen, type WhenReading } from '../../schedule/when.ts';
import { MAX_JOB_CHARS } from '../../settings/groups/schedule.ts';
import { type Job, type JobDraft, type JobView, tagOf } from './job.ts';
import type { Jobs } from './jobs.ts';
import { LIMITS } from './limits.ts';
import { explainWhen, phrases } from './phrases.ts';
import { placeOf } from './place.ts';
import { viewOf } from './view.ts';

export interface Verdict {
  ok: boolean;
  text: string;
}

/** What the tool, /jobs and the sidebar can do with jobs. */
export class Agenda {
  readonly #bridge: Bridge;
  readonly #jobs: Jobs;

  constructor(bridge: Bridge, jobs: Jobs) {
    this.#bridge = bridge;
    this.#jobs = jobs;
  }

  /** Of one chat, or of all. */
  list(language: Language, contactId?: string): JobView[] {
    return this.#jobs
      .all()
      .filter((job) => !this.#jobs.isOver(job))
      .map((job) => viewOf(this.#bridge, this.#jobs, job, language))
      .filter((view) => contactId === undefined || view.contactId === contactId);
  }

  /** The first run in words, or what is wrong with the time. */
  preview(contactId: string, when: string, language: Language): Verdict {
    const say = phrases[language];
    const reading = this.#read({ contactId, when });
    if (reading.kind !== 'timing') return { ok: false, text: explainWhen(reading, language) };
    return { ok: true, text: say.next(say.time(reading.firstAt)) };
  }

  /** Returns the confirmation. */
  add(draft: JobDraft, language: Language): string {
    const { outbox, clock } = this.#bridge;
    const { contactId, projectId, senderId, kind } = draft;
    const say = phrases[language];
    const text = draft.text.trim();
    if (!text || text.length > MAX_JOB_CHARS) throw new Error(say.badText(MAX_JOB_CHARS));
    const reading = this.#read(draft);
    if (reading.kind !== 'timing') throw new Error(explainWhen(reading, language));
    const { jobs: most } = this.#limitsOf(contactId);
    const count = this.list(language, contactId).filter(({ fromSettings }) => !fromSettings).length;
    if (count >= most) throw new Error(say.tooMany(most));

    const { timing, firstAt } = reading;
    const job: Job = {
      id: randomUUID().slice(0, 8),
      fromSettings: false,
      contact: contactId,
      project: projectId,
      senderId,
      kind,
      text,
      timing,
      plan: planFrom(timing, clock.now()),
      paused: false,
    };
    const place = placeOf(this.#bridge, job);
    if (place.kind !== 'ready') throw new Error(say.cannotRun[place.kind]);
    this.#jobs.save(job);

    const { summary, repeats } = viewOf(this.#bridge, this.#jobs, job, language);
    const { closesAt } = outbox.standing(contactId);
    const risk = runsAtRisk(timing, firstAt, closesAt);
    return joinBlocks(
      say.scheduled(text),
      repeats ? `${summary} · \`${repeats}\`` : summary,
      risk !== 'none' && say.risk[risk],
    );
  }

  /** In a group, a job is its maker's and the admins'. The desk speaks under the chat's own id. */
  mayChange(id: string, contactId: string, senderId: string | undefined): boolean {
    const { access, contacts } = this.#bridge;
    const { isGroup, channel, chatId } = contacts.get(contactId);
    if (!isGroup || senderId === chatId) return true;
    if (senderId === undefined) return false;
    const isMaker = this.#jobs.all().some((job) => job.id === id && job.senderId === senderId);
    return isMaker || isAdmin(access.roleOf(channel, senderId));
  }

  /** Runs that fall into a pause are not made up for; a job that runs only once is. */
  setPaused(id: string, paused: boolean, language: Language): void {
    const job = this.#get(id, language);
    const resumes = job.paused && !paused && job.plan.nextAt !== undefined;
    const now = this.#bridge.clock.now();
    const timing = job.timing.kind === 'once' ? { ...job.timing, at: Math.max(job.timing.at, now) } : job.timing;
    this.#jobs.save({ ...job, paused, plan: resumes ? planFrom(timing, now) : job.plan });
  }

  /** Also drops a run that has not begun and a result that has not gone out. */
  delete(id: string, language: Language): void {
    const { store, outbox, turns } = this.#bridge;
    const job = this.#get(id, language);
    if (job.fromSettings) throw new Error(phrases[language].inSettings);
    store.commit(() => {
      if (job.sessionId && this.#jobs.isRunning(job) && !turns.stintOf(job.sessionId)?.turn) turns.stop(job.sessionId);
      outbox.withdraw(tagOf(job));
      this.#jobs.delete(job);
    });
  }

  #get(id: string, language: Language): Job {
    const job = this.#jobs.all().find((each) => each.id === id);
    if (!job) throw new Error(phrases[language].gone);
    return job;
  }

  #read({ contactId, when, timeZone }: Pick<JobDraft, 'contactId' | 'when' | 'timeZone'>): WhenReading {
    return readWhen(when, { now: this.#bridge.clock.now(), timeZone, minGapMs: this.#limitsOf(contactId).minGapMs });
  }

  #limitsOf(contactId: string): (typeof LIMITS)['admin'] {
    const { access, contacts } = this.#bridge;
    return isAdmin(access.roleOfChat(contacts.get(contactId))) ? LIMITS.admin : LIMITS.guest;
  }
}
