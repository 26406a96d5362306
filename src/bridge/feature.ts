import type { Agent, TurnResult } from '../agents/agent.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { Sender } from '../channels/channel.ts';
import type { Tool } from '../tools/tool.ts';
import type { Contact } from './contacts.ts';
import type { InboxItem } from './inbox/inbox.ts';
import type { Session } from './sessions.ts';

/** Whose turn it is, and where. */
export interface TurnScope {
  contact: Contact;
  session: Session;
  sender: Sender;
  /** A guest or a group: nothing outside this chat may be seen or touched. */
  confined: boolean;
  /** The project's folder, or the chat's own. */
  folder: string;
  chatFolder: string;
  /** The messages that the turn has taken so far. */
  items: readonly InboxItem[];
}

type Maybe<T> = T | undefined | Promise<T | undefined>;

/** A capability that adds to turns. If a hook fails, the message still gets through without it. */
export interface Feature {
  name: string;
  turnStarted?(scope: TurnScope): void;
  /** For the system prompt. It should not change from turn to turn. */
  instructions?(scope: TurnScope): Maybe<string>;
  /** Stored with one message, and read by the model beside it. `words` include what a model heard in its voice. */
  context?(scope: TurnScope, item: InboxItem, words: string): Maybe<string>;
  tools?(scope: TurnScope): Maybe<readonly Tool[]>;
  /** Any feature may take a tool away. */
  forbidsTool?(scope: TurnScope, name: string): boolean;
  /** Serves the turn in place of the built-in agent. */
  agent?(scope: TurnScope): Maybe<Agent>;
  /** True when the answer has reached the chat another way, such as speech, and needs no text. */
  replacesAnswer?(scope: TurnScope): boolean;
  /** Offered each admitted message that is no command, menu choice or approval. True takes it, with no reply. */
  takesMessage?(item: InboxItem): boolean;
  /** Runs inside the commit that posts the answer, so what it stores is as safe as the answer. */
  answered?(scope: TurnScope, result: TurnResult): void;
  /** In place of `answered`, when the turn failed. */
  explained?(scope: TurnScope, explanation: string): void;
  /** The session is idle, or has been deleted. */
  release?(sessionId: string): Maybe<void>;
}

export class Features {
  readonly #log: Log;
  readonly #features: Feature[] = [];

  constructor(log: Log) {
    this.#log = log;
  }

  add(...features: Feature[]): void {
    this.#features.push(...features);
  }

  /** Asks the features in turn, until one says yes. */
  some(question: (feature: Feature) => boolean | undefined): boolean {
    return this.#features.some((feature) => {
      try {
        return question(feature);
      } catch (error) {
        return this.#skip(feature, error);
      }
    });
  }

  /** Calls every feature at once, and returns what they gave, in their order. */
  async collect<T>(hook: (feature: Feature) => Maybe<T>): Promise<T[]> {
    const results = await Promise.all(
      this.#features.map(async (feature) => {
        try {
          return await hook(feature);
        } catch (error) {
          return this.#skip(feature, error);
        }
      }),
    );
    return results.filter((result) => result !== undefined);
  }

  #skip(feature: Feature, error: unknown): undefined {
    this.#log.warn(`Going on without ${feature.name}: ${describeError(error)}`);
  }
}
