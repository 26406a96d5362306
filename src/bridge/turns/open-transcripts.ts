import { MINUTE_MS } from '../../base/clock.ts';
import type { Entry, Positioned, Transcript, Transcripts } from '../../store/transcript.ts';
import { type Core, reportFault } from '../core.ts';
import type { Features } from '../feature.ts';

/** Each holds a file and its recent history; beyond this many, the one that has been idle longest is let go. */
const MAX_OPEN = 64;

interface Open {
  transcript: Promise<Transcript>;
  users: Set<Promise<unknown>>;
  idleTimer?: Disposable;
}

/** Keeps a session's transcript open while it is in use, and releases the session once it has been idle. */
export class OpenTranscripts {
  readonly #core: Core;
  readonly #files: Transcripts;
  readonly #features: Features;
  /** Least recently used first. */
  readonly #open = new Map<string, Open>();

  constructor(core: Core, files: Transcripts, features: Features) {
    this.#core = core;
    this.#files = files;
    this.#features = features;
  }

  async use<T>(sessionId: string, work: (transcript: Transcript) => Promise<T>): Promise<T> {
    const open: Open = this.#open.get(sessionId) ?? { transcript: this.#openWatched(sessionId), users: new Set() };
    this.#open.delete(sessionId);
    this.#open.set(sessionId, open);
    open.idleTimer?.[Symbol.dispose]();
    const result = open.transcript.then(work, (error: unknown) => {
      this.#open.delete(sessionId);
      throw error;
    });
    open.users.add(result);
    try {
      return await result;
    } finally {
      open.users.delete(result);
      if (open.users.size === 0 && this.#open.get(sessionId) === open) this.#idle(sessionId, open);
    }
  }

  backwards(sessionId: string, position?: number): AsyncIterable<Positioned> {
    return this.#files.backwards(sessionId, position);
  }

  /** `change` keeps an entry's type, and never makes it longer. */
  async shorten(sessionId: string, change: (entry: Entry) => Entry | undefined): Promise<void> {
    await this.#files.shorten(sessionId, change);
    const recent: readonly Positioned[] = (await this.#open.get(sessionId)?.transcript)?.recent ?? [];
    for (const each of recent.toReversed()) each.entry = change(each.entry) ?? each.entry;
  }

  async delete(sessionId: string): Promise<void> {
    await this.#release(sessionId);
    await this.#files.delete(sessionId);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((sessionId) => this.#release(sessionId)));
  }

  async #openWatched(sessionId: string): Promise<Transcript> {
    const transcript = await this.#files.open(sessionId);
    const append = transcript.append.bind(transcript);
    transcript.append = (entry) => {
      append(entry);
      this.#core.desk.changed('transcript');
    };
    return transcript;
  }

  #idle(sessionId: string, open: Open): void {
    const { settings, clock } = this.#core;
    const minutes = settings.get('sessions.idleMinutes');
    if (minutes > 0) open.idleTimer = clock.after(minutes * MINUTE_MS, () => void this.#release(sessionId));
    const oldest = this.#open.size > MAX_OPEN && [...this.#open].find(([, { users }]) => users.size === 0);
    if (oldest) void this.#release(oldest[0]);
  }

  async #release(sessionId: string): Promise<void> {
    const open = this.#open.get(sessionId);
    if (!open) return;
    this.#open.delete(sessionId);
    open.idleTimer?.[Symbol.dispose]();
    if (open.users.size > 0) await Promise.allSettled(open.users);
    try {
      await this.#features.collect((feature) => feature.release?.(sessionId));
      await (await open.transcript).close();
      this.#core.log.info(`Session ${sessionId} is released.`);
    } catch (error) {
      reportFault(this.#core, `Releasing session ${sessionId}`, error);
    }
  }
}
