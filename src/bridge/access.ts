import { randomInt } from 'node:crypto';
import { Emitter } from '../base/emitter.ts';
import type { Sender } from '../channels/channel.ts';
import type { Contact } from './contacts.ts';
import type { Core } from './core.ts';
import { describeSpeaker } from './groups/speaker.ts';

export type Role = 'owner' | 'admin' | 'guest' | 'stranger' | 'blocked';

const LIST_OF_ROLE = { admin: 'admins', guest: 'allowFrom', blocked: 'denyFrom' } as const;

/** Wrong guesses that a one-time code survives, so that its six digits cannot be tried out. */
const MAX_CODE_GUESSES = 5;

export const isAdmin = (role: Role): boolean => role === 'owner' || role === 'admin';
export const isAdmitted = (role: Role): boolean => isAdmin(role) || role === 'guest';

/** Who may do what. The owner is in the store; the lists are settings, whose entries may start with `channel:`. */
export class Access {
  readonly #core: Core;
  readonly #codes = new Map<string, { code: string; guesses: number }>();
  readonly #newOwner = new Emitter();
  readonly onNewOwner = this.#newOwner.on;

  constructor(core: Core) {
    this.#core = core;
  }

  ownerOf(channel: string): string | undefined {
    return this.#core.store.get<{ userId: string }>('SELECT userId FROM owners WHERE channel = ?', channel)?.userId;
  }

  setOwner(channel: string, userId: string): void {
    this.#core.store.run('INSERT OR REPLACE INTO owners VALUES (?, ?)', channel, userId);
    this.#codes.delete(channel);
    this.#newOwner.emit();
    this.#core.desk.changed('contacts', 'state');
  }

  roleOf(channel: string, id: string): Role {
    if (id === this.ownerOf(channel)) return 'owner';
    const listed = (role: keyof typeof LIST_OF_ROLE): boolean =>
      this.#core.settings.get(LIST_OF_ROLE[role]).some((entry) => entry === id || entry === `${channel}:${id}`);
    return (['blocked', 'admin', 'guest'] as const).find(listed) ?? 'stranger';
  }

  /** For the model, in a group. */
  speakerOf({ channel, isGroup }: Contact, sender: Sender): string | undefined {
    return isGroup ? describeSpeaker(sender, sender.id === this.ownerOf(channel)) : undefined;
  }

  /** A group is at most a guest, whoever speaks in it, since everyone there reads the answer. */
  roleOfChat({ channel, chatId, isGroup }: Contact): Role {
    const role = this.roleOf(channel, chatId);
    if (!isGroup) return role;
    if (role === 'owner') return 'stranger';
    return role === 'admin' ? 'guest' : role;
  }

  async setRole({ channel, chatId }: Contact, role: keyof typeof LIST_OF_ROLE): Promise<void> {
    const { settings } = this.#core;
    const problem = settings.problemOf(LIST_OF_ROLE[role]);
    if (problem) throw new Error(`That would overwrite wechat.${LIST_OF_ROLE[role]}, which has a mistake: ${problem}`);
    const qualified = `${channel}:${chatId}`;
    for (const [listRole, key] of Object.entries(LIST_OF_ROLE)) {
      const before = settings.get(key);
      const others = before.filter((entry) => entry !== chatId && entry !== qualified);
      if (listRole === role) await settings.set(key, [...others, qualified]);
      else if (others.length < before.length) await settings.set(key, others);
    }
  }

  /** Where nobody scanned, whoever sends this code, shown at the desk, becomes the owner. */
  issueOwnerCode(channel: string): string {
    const code = String(randomInt(100_000, 1_000_000));
    this.#codes.set(channel, { code, guesses: 0 });
    this.#core.desk.changed('state');
    return code;
  }

  ownerCode(channel: string): string | undefined {
    return this.#codes.get(channel)?.code;
  }

  claimOwnership(channel: string, userId: string, text: string): boolean {
    const open = this.#codes.get(channel);
    const guess = text.normalize('NFKC').trim();
    if (!open || !/^\d{6}$/.test(guess)) return false;
    if (guess === open.code) this.setOwner(channel, userId);
    else if (++open.guesses >= MAX_CODE_GUESSES) this.issueOwnerCode(channel);
    return guess === open.code;
  }
}
