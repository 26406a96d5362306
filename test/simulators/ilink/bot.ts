import { randomHex } from './wire.ts';

export interface Credentials {
  token: string;
  botId: string;
  userId: string;
  baseUrl: string;
}

export interface Conversation {
  lastInboundAt: number;
  sendsLeft: number;
  typingTicket: string;
}

/** One binding of an account: its token, the messages that wait for it, and what it may still send. */
export class Bot {
  readonly credentials: Credentials;
  readonly conversations = new Map<string, Conversation>();
  readonly messageIdsByClientId = new Map<string, string>();
  /** Open polls, oldest first. Calling one ends it with that batch. */
  readonly polls = new Set<(batch: object[]) => void>();
  alive = true;
  recentSends: number[] = [];
  blockedUntil = -Infinity;
  lastBatch: object[] = [];
  replay: object[] = [];
  #queue: object[] = [];
  #head = 0;

  constructor(userId: string, baseUrl: string) {
    const botId = `${randomHex(6)}@im.bot`;
    this.credentials = { token: `${botId}:${randomHex(16)}`, botId, userId, baseUrl };
  }

  get backlog() {
    return this.#queue.length - this.#head + this.replay.length;
  }

  enqueue(envelope: object) {
    this.#queue.push(envelope);
  }

  takeBatch(size: number, replayLater: boolean) {
    if (this.replay.length > 0) return this.replay.splice(0);
    this.lastBatch = this.#queue.slice(this.#head, this.#head + size);
    this.#head += this.lastBatch.length;
    if (this.#head === this.#queue.length) [this.#queue, this.#head] = [[], 0];
    if (replayLater) this.replay = [...this.lastBatch];
    return this.lastBatch;
  }

  endPolls() {
    for (const end of this.polls) end([]);
  }

  kill() {
    this.alive = false;
    this.endPolls();
  }
}
