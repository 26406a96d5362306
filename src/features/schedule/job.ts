import type { Plan } from '../../schedule/decide.ts';
import type { Timing } from '../../schedule/timing.ts';
import type { WhenProblem } from '../../schedule/when.ts';

export interface JobDraft {
  contactId: string;
  projectId: string;
  /** Who asked for it, in a group. */
  senderId?: string;
  /** A reminder is sent as it is; a prompt goes to the agent. */
  kind: 'reminder' | 'prompt';
  text: string;
  when: string;
  timeZone?: string;
}

export interface Job extends Pick<JobDraft, 'kind' | 'text' | 'senderId'> {
  id: string;
  fromSettings: boolean;
  /** Ids, or as `wechat.jobs` names them: those are looked up at each use. No contact means the owner. */
  contact?: string;
  project: string;
  timing: Timing;
  plan: Plan;
  paused: boolean;
  /** Its runs share one session, so that each knows what the last one found. */
  sessionId?: string;
  /** Why an entry of `wechat.jobs` cannot run. */
  problem?: WhenProblem;
}

export type JobState = 'scheduled' | 'paused' | 'running' | 'held' | 'cannot-run';

export interface JobView extends Pick<Job, 'id' | 'kind' | 'text' | 'paused' | 'fromSettings'> {
  contactId: string | undefined;
  title: string;
  state: JobState;
  /** When it runs next and where, or why it does not, in words. */
  summary: string;
  /** Its cron expression, if it repeats. */
  repeats: string | undefined;
}

export const JOB_TAG_PREFIX = 'job:';

/** Names a job's run in the inbox and its result in the outbox. */
export const tagOf = ({ id }: Pick<Job, 'id'>): string => `${JOB_TAG_PREFIX}${id};`;
