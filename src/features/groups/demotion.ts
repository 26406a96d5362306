import { isAdmin } from '../../bridge/access.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import { reportFault } from '../../bridge/core.ts';
import type { Feature } from '../../bridge/feature.ts';

/** Stored, since the settings may change while no window is open. */
const MARK = 'hadAdminRights';

/** An admin's sessions hold what a guest may not see, so a chat that loses those rights starts afresh. */
export class Demotions implements Disposable {
  readonly #bridge: Bridge;
  readonly #watches: Disposable[];

  readonly feature: Feature = {
    name: 'demotions',
    turnStarted: ({ contact, confined }) => {
      if (!confined) this.#mark(contact.id);
    },
  };

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    this.#watches = [bridge.settings.onChange(() => this.#review()), bridge.access.onNewOwner(() => this.#review())];
    this.#review();
  }

  [Symbol.dispose](): void {
    for (const watch of this.#watches) watch[Symbol.dispose]();
  }

  #review(): void {
    const { store, contacts, access, settings } = this.#bridge;
    const sql = 'SELECT contactId FROM pointers UNION SELECT contactId FROM chat_settings WHERE key = ?';
    try {
      for (const { contactId } of store.all<{ contactId: string }>(sql, MARK)) {
        const role = access.roleOfChat(contacts.get(contactId));
        // A slip in settings.json empties the list. A stranger reaches no session, so this can wait until it is mended.
        if (role === 'stranger' && settings.problemOf('admins')) continue;
        if (isAdmin(role)) this.#mark(contactId);
        else if (this.#isMarked(contactId)) this.#startAfresh(contactId);
      }
    } catch (error) {
      reportFault(this.#bridge, 'Applying a change of rights', error);
    }
  }

  #isMarked(contactId: string): boolean {
    const sql = 'SELECT 1 FROM chat_settings WHERE contactId = ? AND key = ?';
    return this.#bridge.store.get(sql, contactId, MARK) !== undefined;
  }

  #mark(contactId: string): void {
    if (this.#isMarked(contactId)) return;
    this.#bridge.store.run("INSERT INTO chat_settings VALUES (?, ?, 'true')", contactId, MARK);
  }

  /** Closes each way back into the old sessions: a running turn, the pointers, a job and a quote. */
  #startAfresh(contactId: string): void {
    const { store, inbox, turns, dispatcher, desk, log } = this.#bridge;
    store.commit(() => {
      const busy = new Set(inbox.of(contactId, 'queued').flatMap(({ sessionId }) => sessionId ?? []));
      for (const sessionId of busy) turns.stop(sessionId);
      store.run('DELETE FROM pointers WHERE contactId = ?', contactId);
      store.run('UPDATE sessions SET archived = 1 WHERE contactId = ?', contactId);
      store.run('UPDATE quotable SET sessionId = NULL WHERE contactId = ?', contactId);
      store.run('DELETE FROM chat_settings WHERE contactId = ? AND key = ?', contactId, MARK);
      for (const item of inbox.of(contactId, 'gathering')) {
        inbox.move(item, 'gathering', dispatcher.currentSession(contactId).id);
      }
    });
    desk.changed('sessions');
    log.info(`${contactId} is no longer an admin, so its sessions were archived.`);
  }
}
