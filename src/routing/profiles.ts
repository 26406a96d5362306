import { every, HOUR_MS, SECOND_MS, type Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { RoutedProject } from './project.ts';
import { nameOnly, Surveyor, type Survey } from './survey.ts';

/** Changes come in bursts, such as the saves of one turn; one survey after the burst covers them all. */
const SETTLE_MS = 5 * SECOND_MS;
/** A survey starts a worker and git. A window that opens has its first poll to make before that. */
const NEW_PROJECT_MS = SECOND_MS / 4;

export interface Profiled extends Survey {
  project: RoutedProject;
}

/** Keeps a profile of each open project fresh, one survey at a time, in the background. */
export class Profiles {
  readonly #clock: Clock;
  readonly #log: Log;
  readonly #surveyor: Surveyor;
  readonly #afterSurveys: () => Promise<void>;
  readonly #hourly: Disposable;
  readonly #stale = new Set<string>();
  #entries = new Map<string, Profiled>();
  #settling: Disposable | undefined;
  #work: Promise<void> = Promise.resolve();

  constructor(options: { clock: Clock; log: Log }, afterSurveys: () => Promise<void>) {
    this.#clock = options.clock;
    this.#log = options.log;
    this.#surveyor = new Surveyor(options);
    this.#afterSurveys = afterSurveys;
    this.#hourly = every(options.clock, HOUR_MS, () => {
      for (const id of this.#entries.keys()) this.#stale.add(id);
      void this.refresh();
    });
  }

  get all(): Profiled[] {
    return [...this.#entries.values()];
  }

  /** A new project is known by its name at once, and by the rest when its survey is done. */
  set(projects: readonly RoutedProject[]): void {
    const before = this.#entries;
    this.#entries = new Map();
    for (const project of projects) {
      const known = before.get(project.id);
      const isSame = known?.project.folder === project.folder && known.project.name === project.name;
      this.#entries.set(project.id, { ...(isSame ? known : nameOnly(project)), project });
      if (!isSame) this.#stale.add(project.id);
    }
    this.#settling?.[Symbol.dispose]();
    this.#settling = this.#clock.after(NEW_PROJECT_MS, () => void this.refresh());
  }

  touch(projectId: string): void {
    if (!this.#entries.has(projectId)) return;
    this.#stale.add(projectId);
    this.#settling ??= this.#clock.after(SETTLE_MS, () => void this.refresh());
  }

  /** Surveys what is out of date without further delay. */
  refresh(): Promise<void> {
    this.#settling?.[Symbol.dispose]();
    this.#settling = undefined;
    this.#work = this.#work.then(() => this.#surveyStale());
    return this.#work.then(this.#afterSurveys);
  }

  [Symbol.dispose](): void {
    this.#hourly[Symbol.dispose]();
    this.#settling?.[Symbol.dispose]();
    this.#entries.clear();
  }

  async #surveyStale(): Promise<void> {
    for (const id of Array.from(this.#stale)) {
      this.#stale.delete(id);
      const project = this.#entries.get(id)?.project;
      if (!project) continue;
      try {
        const survey = await this.#surveyor.survey(project);
        const entry = this.#entries.get(id);
        if (entry) this.#entries.set(id, { ...entry, ...survey });
      } catch (error) {
        this.#log.warn(`Routing: cannot profile ${project.name}: ${describeError(error)}`);
      }
    }
    this.#surveyor.rest();
  }
}
