import type { Bilingual } from '../base/language.ts';
import type { Reply } from '../bridge/menus.ts';
import type { Caller } from '../bridge/pipeline/interceptor.ts';
import type { Services } from './services.ts';

export interface CommandContext extends Services, Caller {
  /** What follows the name, as typed. */
  argument: string;
  /** The contact may use projects; otherwise it is a guest or a group. */
  admin: boolean;
}

/** `BAD_ARGUMENT` gets the usage line. */
export const BAD_ARGUMENT = Symbol('bad argument');
export type Outcome = Reply | typeof BAD_ARGUMENT;

/** One row of the table that feeds the chat, /help, the palette and the docs. */
export interface Command {
  name: string;
  aliases: string[];
  /** Its arguments, for the usage line. A command without it takes none. */
  usage?: Bilingual;
  summary: Bilingual;
  forGuests?: boolean;
  /** Its name is a common folder too, so a sentence after it is for the agent. */
  alsoAFolder?: boolean;
  /** Left out of /help: menus and views call it. */
  hidden?: boolean;
  palette?: { id: string; title: Bilingual; argument?: string }[];
  run(context: CommandContext): Outcome | Promise<Outcome>;
}
