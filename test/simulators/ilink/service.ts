import { HOUR_MS, type Clock } from '../../../src/base/clock.ts';
import { Bot, type Conversation } from './bot.ts';
import { Faults } from './faults.ts';
import type { Limits } from './limits.ts';

const SHORT_WINDOW_MS = 15 * HOUR_MS;

/** What the service knows, shared by its endpoints and the phones. */
export class Service {
  readonly clock: Clock;
  readonly limits: Limits;
  readonly faults = new Faults();
  readonly urls = { base: '', account: '', redirect: '', cdn: '' };
  readonly botsByToken = new Map<string, Bot>();
  readonly botsByOwner = new Map<string, Bot>();
  newestBot: Bot | undefined;
  // Doubles are 1024 apart up here, so neighbouring ids collide in a client that rounds them.
  #lastId = 7_500_000_000_000_000_000n;
  #lastCreatedAt = 0;
  readonly #creationTimes = new Set<number>();

  constructor(clock: Clock, limits: Limits) {
    this.clock = clock;
    this.limits = limits;
  }

  nextId() {
    return String(++this.#lastId);
  }

  /** No two messages share a creation time, so a flood runs a little ahead of the clock. */
  creationTime(wanted?: number) {
    let time = wanted ?? Math.max(this.clock.now(), this.#lastCreatedAt + 1);
    while (this.#creationTimes.has(time)) time++;
    this.#creationTimes.add(time);
    if (wanted === undefined) this.#lastCreatedAt = time;
    return time;
  }

  bind(userId: string, baseUrl: string) {
    this.botsByOwner.get(userId)?.kill();
    const bot = new Bot(userId, baseUrl);
    this.botsByOwner.set(userId, bot);
    this.botsByToken.set(bot.credentials.token, bot);
    return (this.newestBot = bot);
  }

  /** The user's conversation with the bot, unless it never began or its window has closed. */
  liveConversation(bot: Bot, userId: string): Conversation | undefined {
    const conversation = bot.conversations.get(userId);
    const windowMs = this.faults.shortWindow ? SHORT_WINDOW_MS : this.limits.windowMs;
    return conversation && this.clock.now() - conversation.lastInboundAt < windowMs ? conversation : undefined;
  }

  /** Waits a tick, so that messages written in one go share a poll. */
  handOut(bot: Bot) {
    if (bot.polls.size === 0) return;
    queueMicrotask(() => {
      for (const end of bot.polls) {
        if (bot.backlog === 0) return;
        end(this.faults.down ? [] : bot.takeBatch(this.limits.batchSize, this.faults.replayBatches));
      }
    });
  }

  poll(bot: Bot, hungUp: AbortSignal) {
    return new Promise<object[]>((resolve) => {
      const end = (batch: object[]) => {
        timer[Symbol.dispose]();
        bot.polls.delete(end);
        resolve(batch);
      };
      const timer = this.clock.after(this.limits.pollHoldMs, () => end([]));
      hungUp.addEventListener('abort', () => end([]));
      bot.polls.add(end);
      this.handOut(bot);
    });
  }
}
