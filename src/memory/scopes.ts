import type { Clock } from '../base/clock.ts';
import type { Store } from '../store/store.ts';
import type { Scope, Viewpoint } from './memory.ts';

export interface StoredScope extends Scope {
  id: number;
  name: string;
  profile: string;
  /** The newest memory that the profile knows of. */
  profiledUpTo: number;
  sweptAt: number;
}

/** Outside a project, what is meant for one stays with the chat. */
function scopeOf({ contactId, speakerId, projectId }: Viewpoint, kind: Scope['kind']): Scope {
  if (kind === 'speaker') return { contactId, kind, key: speakerId };
  return kind === 'project' && projectId ? { contactId, kind, key: projectId } : { contactId, kind: 'chat', key: '' };
}

export class Scopes {
  readonly #store: Store;
  readonly #clock: Clock;

  constructor(store: Store, clock: Clock) {
    this.#clock = clock;
    this.#store = store;
  }

  list(): StoredScope[] {
    return this.#store.all('SELECT * FROM memory_scopes ORDER BY contactId, kind DESC, name');
  }

  get(id: number): StoredScope {
    const scope = this.#store.get<StoredScope>('SELECT * FROM memory_scopes WHERE id = ?', id);
    if (!scope) throw new Error(`There is no memory scope ${id}.`);
    return scope;
  }

  /** The only scopes that a message may read: its speaker's, its chat's and its project's. */
  inReach({ contactId, speakerId, projectId }: Viewpoint): StoredScope[] {
    return this.#store.all(
      `SELECT * FROM memory_scopes WHERE contactId = ?
       AND (kind = 'chat' OR kind = 'speaker' AND key = ? OR kind = 'project' AND key = ?)`,
      contactId,
      speakerId,
      projectId ?? null,
    );
  }

  ensure({ contactId, kind, key }: Scope, name = ''): number {
    const find = (): StoredScope | undefined =>
      this.#store.get('SELECT * FROM memory_scopes WHERE contactId = ? AND kind = ? AND key = ?', contactId, kind, key);
    const known = find();
    if (known && (!name || name === known.name)) return known.id;
    this.#store.run(
      'INSERT INTO memory_scopes (contactId, kind, key, name, sweptAt) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name',
      contactId,
      kind,
      key,
      name,
      this.#clock.now(),
    );
    return this.ensure({ contactId, kind, key });
  }

  ensureFor(viewpoint: Viewpoint, kind: Scope['kind']): number {
    return this.ensure(scopeOf(viewpoint, kind), kind === 'speaker' ? viewpoint.speakerName : '');
  }

  setProfile(id: number, profile: string, upTo: number): void {
    this.#store.run('UPDATE memory_scopes SET profile = ?, profiledUpTo = ? WHERE id = ?', profile, upTo, id);
  }

  /** A profile may repeat a fact that has been taken back, so it goes too, until it is rebuilt. */
  dropProfile(id: number): void {
    if (this.get(id).profile) this.setProfile(id, '', 0);
  }
}
