import { ShutdownError } from '../../agents/shutdown.ts';
import { sleep } from '../../base/clock.ts';
import { isAdmin, isAdmitted } from '../access.ts';
import { DISK_RETRY_MS, reportFault } from '../core.ts';
import type { TurnScope } from '../feature.ts';
import { type InboxItem, listIds } from '../inbox/inbox.ts';
import { DAILY } from '../projects.ts';
import type { Records } from '../records.ts';
import type { Session } from '../sessions.ts';
import { forgetStreamed } from './progress.ts';
import { setAsideFatal } from './set-aside.ts';
import { Slots } from './slots.ts';
import { Stranded } from './stranded.ts';
import { Stint } from './stint.ts';
import { sameVoice, Turn, type TurnParts } from './turn.ts';

/** Aborts a turn so that its messages can be handled somewhere else, as if it had never begun. */
export class TurnRecalled extends Error {
  readonly replace: (items: readonly InboxItem[]) => void;

  constructor(replace: (items: readonly InboxItem[]) => void) {
    super('The turn was recalled');
    this.replace = replace;
  }
}

class TurnStopped extends Error {}

/** Works off the queued messages: one turn at a time in a session, and a few sessions at once. */
export class Turns {
  readonly #parts: TurnParts;
  readonly #records: Records;
  readonly #slots: Slots;
  readonly #stranded: Stranded;
  readonly #loops = new Map<string, Promise<void>>();
  readonly #stints = new Map<string, Stint>();

  constructor(parts: TurnParts) {
    this.#parts = parts;
    this.#records = parts.records;
    this.#slots = new Slots(() => parts.records.settings.get('sessions.concurrency'));
    this.#stranded = new Stranded(parts.records);
  }

  get running(): readonly Stint[] {
    return [...this.#stints.values()].filter(({ signal, turn }) => !signal.aborted && !turn?.concluded);
  }

  stintOf(sessionId: string): Stint | undefined {
    return this.running.find((stint) => stint.session.id === sessionId);
  }

  /** Safe inside a commit: the work starts after it. */
  wake(sessionId: string): void {
    if (this.#loops.has(sessionId)) return;
    this.#loops.set(
      sessionId,
      Promise.resolve().then(() => this.#workOff(sessionId)),
    );
  }

  /** Looks at every queue again, after a start or a change of folders or settings. */
  review(): void {
    for (const { session } of this.running) if (!this.#mayWork(session)) this.stop(session.id);
    for (const sessionId of this.#records.inbox.sessionsWithWork()) this.wake(sessionId);
    this.#slots.admit();
  }

  /** Ends the session's turn and drops its queue. */
  stop(sessionId: string): { stopped: boolean; dropped: number } {
    const { store, inbox, sessions, log } = this.#records;
    const stint = this.stintOf(sessionId);
    const items = inbox.queuedIn(sessionId);
    store.commit(() => {
      inbox.remove(items);
      forgetStreamed(store, sessionId);
      if (stint?.turn) sessions.tellModel(sessionId, 'The user stopped their last request. Do not go on with it.');
    });
    stint?.abort(new TurnStopped('Stopped by the user'));
    this.#stranded.end(sessionId);
    if (items.length > 0) log.info(`Message ${listIds(items)}: stopped.`);
    return { stopped: stint?.turn !== undefined, dropped: items.length - (stint?.turn?.items.length ?? 0) };
  }

  async close(): Promise<void> {
    this.#stranded.close();
    for (const stint of this.running) stint.abort(new ShutdownError());
    await Promise.all(this.#loops.values());
  }

  async #workOff(sessionId: string): Promise<void> {
    const { inbox, sessions, projects, closing, clock } = this.#records;
    while (!closing.aborted && inbox.queuedIn(sessionId).length > 0) {
      try {
        const session = sessions.find(sessionId);
        if (!session || !this.#mayWork(session)) {
          this.stop(sessionId);
        } else if (projects.isAvailable(session.projectId)) {
          this.#stranded.end(sessionId);
          await this.#serve(session);
        } else {
          this.#stranded.wait(session);
          break;
        }
      } catch (error) {
        reportFault(this.#records, `The turn in session ${sessionId}`, error);
        await sleep(clock, DISK_RETRY_MS, closing);
      }
    }
    this.#loops.delete(sessionId);
  }

  async #serve(session: Session): Promise<void> {
    const { transcripts, desk, inbox } = this.#records;
    const { confined, folder } = this.#placeOf(session);
    // A guest's command could otherwise swap a link between another turn's check of a path and its use.
    const stint = new Stint(this.#records, this.#slots, session, confined ? folder : session.id);
    this.#stints.set(session.id, stint);
    desk.changed('sessions', 'contacts', 'state');
    try {
      await stint.begin();
      await transcripts.use(session.id, async (transcript) => {
        stint.signal.throwIfAborted();
        setAsideFatal(this.#records, session, transcript);
        const scope = this.#nextScope(session.id);
        if (!scope) return;
        const turn = (stint.turn = new Turn(this.#parts, scope, transcript, stint.control));
        if (!scope.items[0]?.notes.fromDesk) stint.showTyping();
        await turn.run();
      });
    } catch (error) {
      if (!stint.signal.aborted) throw error;
      const reason: unknown = stint.signal.reason;
      // A window that closes or reloads is no fault of the message.
      if (reason instanceof ShutdownError) inbox.countAttempt(stint.turn?.items ?? [], -1);
      if (reason instanceof TurnRecalled && stint.turn) {
        stint.turn.erase();
        reason.replace(stint.turn.items);
      }
      if (reason instanceof TurnStopped) await stint.turn?.reportChanges();
    } finally {
      stint.end();
      this.#stints.delete(session.id);
      desk.changed('sessions', 'contacts', 'state');
    }
  }

  #nextScope(sessionId: string): TurnScope | undefined {
    const { inbox, sessions } = this.#records;
    const session = sessions.get(sessionId);
    const items = sameVoice(inbox.queuedIn(sessionId));
    if (!items[0]) return undefined;
    return { ...this.#placeOf(session), session, sender: items[0].message.sender, items };
  }

  #placeOf({ contactId, projectId }: Session): Pick<TurnScope, 'contact' | 'confined' | 'folder' | 'chatFolder'> {
    const { contacts, access, settings } = this.#records;
    const contact = contacts.get(contactId);
    const chatFolder = contacts.folderOf(contactId);
    const confined = !isAdmin(access.roleOfChat(contact));
    const ownFolder = (confined && settings.get('guests.sharedFolder')) || chatFolder;
    return { contact, confined, chatFolder, folder: projectId === DAILY ? ownFolder : projectId };
  }

  /** Rights can be taken away while a message waits. */
  #mayWork({ contactId, projectId }: Session): boolean {
    const { access, contacts } = this.#records;
    const role = access.roleOfChat(contacts.get(contactId));
    return projectId === DAILY ? isAdmitted(role) : isAdmin(role);
  }
}
