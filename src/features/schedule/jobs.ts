import type { Bridge } from '../../bridge/bridge.ts';
import { Emitter } from '../../base/emitter.ts';
import { type Job, tagOf } from './job.ts';

/** The stored jobs, oldest first, and how far the last run of each has got. */
export class Jobs {
  readonly #bridge: Bridge;
  readonly #changed = new Emitter();
  readonly onChange = this.#changed.on;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  all(): Job[] {
    const rows = this.#bridge.store.all<{ job: string }>('SELECT job FROM jobs ORDER BY rowid');
    return rows.map(({ job }) => JSON.parse(job) as Job);
  }

  save(job: Job): void {
    const sql = 'INSERT INTO jobs VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET job = ?2';
    this.#bridge.store.run(sql, job.id, JSON.stringify(job));
    this.#announce();
  }

  delete({ id }: Job): void {
    this.#bridge.store.run('DELETE FROM jobs WHERE id = ?', id);
    this.#announce();
  }

  isRunning(job: Job): boolean {
    const queued = job.sessionId === undefined ? [] : this.#bridge.inbox.queuedIn(job.sessionId);
    return queued.some(({ notes }) => notes.replaces === tagOf(job));
  }

  hasUnsentResult(job: Job): boolean {
    return this.#bridge.outbox.isUnsent(tagOf(job));
  }

  /** A job with no run left stays until its result is out, so that it can be shown as held. */
  isOver(job: Job): boolean {
    return !job.fromSettings && job.plan.nextAt === undefined && !this.isRunning(job) && !this.hasUnsentResult(job);
  }

  #announce(): void {
    this.#bridge.desk.changed('jobs');
    this.#changed.emit();
  }
}
