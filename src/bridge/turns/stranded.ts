import { MINUTE_MS } from '../../base/clock.ts';
import { reportFault } from '../core.ts';
import { numbered } from '../menus.ts';
import { joinBlocks } from '../outbox/plan.ts';
import { phrases } from '../phrases.ts';
import { DAILY } from '../projects.ts';
import type { Records } from '../records.ts';
import type { Session } from '../sessions.ts';

/** Long enough for a window to reload, or for all of them to start. */
const FOLDER_WAIT_MS = MINUTE_MS;

/** Messages for a project whose folder is not open. They wait for it, and are never run elsewhere unasked. */
export class Stranded {
  readonly #records: Records;
  readonly #timers = new Map<string, Disposable>();

  constructor(records: Records) {
    this.#records = records;
  }

  wait(session: Session): void {
    if (this.#timers.has(session.id)) return;
    this.#records.log.info(`Session ${session.id} waits for its folder.`);
    const timer = this.#records.clock.after(FOLDER_WAIT_MS, () => {
      this.#timers.delete(session.id);
      try {
        this.#tell(session);
      } catch (error) {
        reportFault(this.#records, 'Telling of a closed folder', error);
      }
    });
    this.#timers.set(session.id, timer);
  }

  end(sessionId: string): void {
    this.#timers.get(sessionId)?.[Symbol.dispose]();
    this.#timers.delete(sessionId);
  }

  close(): void {
    for (const sessionId of this.#timers.keys()) this.end(sessionId);
  }

  #tell({ id, contactId, projectId }: Session): void {
    const { store, inbox, projects, menus, outbox, settings } = this.#records;
    const untold = inbox.queuedIn(id).filter(({ notes }) => !notes.stranded);
    if (untold.length === 0) return;
    const say = phrases[settings.get('language')];
    const places = [DAILY, ...projects.open.map((project) => project.id)];
    store.commit(() => {
      for (const item of untold) inbox.move(item, 'queued', id, { ...item.notes, stranded: true });
      menus.open(
        contactId,
        places.map((place) => ({ kind: 'place', projectId: place, strandedIn: id })),
      );
      const choices = numbered(places.map((place) => projects.nameOf(place, say.daily)));
      outbox.notify(contactId, joinBlocks(say.projectGone(projects.nameOf(projectId, say.daily)), choices));
    });
  }
}
