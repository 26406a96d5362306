import type { Language } from '../../base/language.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';
import { Agenda, type Verdict } from './agenda.ts';
import type { JobDraft, JobView } from './job.ts';
import { Jobs } from './jobs.ts';
import { Scheduler } from './scheduler.ts';
import { scheduleTool } from './tool.ts';

interface ScheduleApi {
  list(language: Language): Promise<JobView[]>;
  preview(contactId: string, when: string, language: Language): Promise<Verdict>;
  /** Returns the confirmation, in Markdown. */
  add(draft: JobDraft, language: Language): Promise<string>;
  setPaused(id: string, paused: boolean, language: Language): Promise<void>;
  delete(id: string, language: Language): Promise<void>;
}

export interface ScheduleFeature extends StartedFeature<ScheduleApi> {
  agenda: Agenda;
}

export function startSchedule({ bridge }: FeatureParts): ScheduleFeature {
  const jobs = new Jobs(bridge);
  const agenda = new Agenda(bridge, jobs);
  const scheduler = new Scheduler(bridge, jobs);
  const tools = [scheduleTool(bridge, agenda)];
  bridge.features.add({ name: 'schedule', tools: () => tools });
  return {
    agenda,
    api: {
      list: async (language) => agenda.list(language),
      preview: async (contactId, when, language) => agenda.preview(contactId, when, language),
      add: async (draft, language) => agenda.add(draft, language),
      setPaused: async (id, paused, language) => agenda.setPaused(id, paused, language),
      delete: async (id, language) => agenda.delete(id, language),
    },
    stop: () => scheduler[Symbol.dispose](),
  };
}
