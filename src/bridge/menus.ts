import { MINUTE_MS } from '../base/clock.ts';
import type { InboundMessage } from '../channels/channel.ts';
import type { Core } from './core.ts';

export const MENU_LIFE_MS = 5 * MINUTE_MS;

/** For this long after a menu expired, a number gets a hint instead of going to the agent. */
const JUST_EXPIRED_MS = 5 * MINUTE_MS;

/** What a command answers. The phone shows its choices as a numbered menu, and the desk as a quick pick. */
export interface Reply {
  /** Markdown. */
  text: string;
  /** Each runs another command line. */
  choices?: { label: string; detail?: string; current?: boolean; command: string }[];
  /** The command line that shows the next page. */
  nextPage?: string;
}

export type MenuAction =
  | { kind: 'command'; command: string }
  /** Sends the messages that wait on this menu, or in a session whose folder is gone, to a project. */
  | { kind: 'place'; projectId: string; strandedIn?: string }
  /** Asks a message that was already answered again, in another project. */
  | { kind: 'forward'; projectId: string; message: InboundMessage };

export interface Menu {
  actions: MenuAction[];
  nextPage?: string;
  expiresAt: number;
}

export type MenuReading =
  | { kind: 'chosen'; action: MenuAction }
  | { kind: 'out-of-range'; count: number }
  | { kind: 'expired' }
  | { kind: 'unrelated' };

export function readMenuReply(menu: Menu | undefined, text: string, now: number): MenuReading {
  const [, command, reply] =
    /^(\/[a-z]+ )?(\d{1,3}|n)[.。、]?$/.exec(text.normalize('NFKC').trim().toLowerCase()) ?? [];
  if (!menu || reply === undefined || now > menu.expiresAt + JUST_EXPIRED_MS) return { kind: 'unrelated' };
  const nextPage: MenuAction | undefined = menu.nextPage ? { kind: 'command', command: menu.nextPage } : undefined;
  const action = reply === 'n' ? nextPage : menu.actions[Number(reply) - 1];
  // "/model 2" means the second of the models on the screen.
  const isOwnCommand = action?.kind === 'command' && action.command.startsWith(command ?? '');
  if (command ? !isOwnCommand || reply === 'n' : reply === 'n' && !action) return { kind: 'unrelated' };
  if (now > menu.expiresAt) return { kind: 'expired' };
  return action ? { kind: 'chosen', action } : { kind: 'out-of-range', count: menu.actions.length };
}

export function numbered(labels: string[]): string {
  return labels.map((label, index) => `${index + 1}. ${label}`).join('\n');
}

/** One menu per contact. */
export class Menus {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  of(contactId: string): Menu | undefined {
    const row = this.#core.store.get<{ menu: string }>('SELECT menu FROM menus WHERE contactId = ?', contactId);
    return row && (JSON.parse(row.menu) as Menu);
  }

  open(contactId: string, actions: MenuAction[], nextPage?: string): void {
    const menu: Menu = { actions, nextPage, expiresAt: this.#core.clock.now() + MENU_LIFE_MS };
    this.#core.store.run('INSERT OR REPLACE INTO menus VALUES (?, ?)', contactId, JSON.stringify(menu));
  }

  /** An answer may end in numbered options of its own. A menu that messages wait on stays. */
  closeIfOnlyCommands(contactId: string): void {
    if (this.of(contactId)?.actions[0]?.kind === 'command') this.close(contactId);
  }

  close(contactId: string): void {
    if (this.of(contactId)) this.#core.store.run('DELETE FROM menus WHERE contactId = ?', contactId);
  }
}
