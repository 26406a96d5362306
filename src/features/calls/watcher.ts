import { type Clock, SECOND_MS } from '../../base/clock.ts';
import type { Settings } from '../../settings/settings.ts';
import { truncate } from '../../text/chunk.ts';
import { redact } from '../../text/redact.ts';
import { OutputTail } from './output-tail.ts';
import type { CallsApi } from './start.ts';

const LABEL_CHARS = 120;

/** Of a command line, which may be a whole pasted script. */
const REDACTED_CHARS = 8000;

export interface RunningCommand {
  /** The command line, or the task's name. */
  line: string;
  folder: string | undefined;
  readonly startedAt: number;
  readonly output: OutputTail;
  /** The chats that wait for its result. */
  readonly watchers: Set<string>;
}

export interface WatcherParts {
  api: CallsApi;
  clock: Clock;
  settings: Settings;
  /** The owner's chat, if the user is away from this window. */
  absentOwner(): string | undefined;
}

export function labelOf({ line }: RunningCommand): string {
  return truncate(redact(line.slice(0, REDACTED_CHARS)).replace(/\s+/g, ' ').trim(), LABEL_CHARS);
}

/** The commands that run in one window, and who waits for them. Nothing of a command leaves the window unasked. */
export class Watcher {
  readonly #with: WatcherParts;
  readonly #running = new Set<RunningCommand>();
  #heard = new Set<string>();
  #watcherOfNext: string | undefined;

  constructor(parts: WatcherParts) {
    this.#with = parts;
  }

  get running(): RunningCommand[] {
    return [...this.#running];
  }

  watchNext(contactId: string): void {
    this.#watcherOfNext = contactId;
  }

  started(line: string, folder: string | undefined): RunningCommand {
    const watchers = new Set(this.#watcherOfNext === undefined ? [] : [this.#watcherOfNext]);
    const command = { line, folder, watchers, startedAt: this.#with.clock.now(), output: new OutputTail() };
    this.#watcherOfNext = undefined;
    this.#running.add(command);
    return command;
  }

  /** It was not the user's, so whoever waited for the next command still does. */
  forget(command: RunningCommand): void {
    this.#running.delete(command);
    this.#watcherOfNext ??= [...command.watchers][0];
  }

  async ended(command: RunningCommand, exitCode: number | undefined): Promise<void> {
    const { api, clock, settings } = this.#with;
    if (!this.#running.delete(command)) return;
    const { folder, watchers, output, startedAt } = command;
    const durationMs = clock.now() - startedAt;
    const longMs = settings.get('watch.awaySeconds') * SECOND_MS;
    const owner = longMs > 0 && durationMs >= longMs ? this.#with.absentOwner() : undefined;
    if (owner !== undefined) watchers.add(owner);
    for (const contactId of watchers) {
      await api.report(contactId, { label: labelOf(command), folder, exitCode, durationMs, output: output.text() });
    }
  }

  /** Call it when the `jobs` topic changes. */
  async hearRequests(): Promise<void> {
    if (this.#running.size === 0) return;
    const requests = await this.#with.api.watchRequests();
    const fresh = requests.filter(({ id }) => !this.#heard.has(id));
    this.#heard = new Set(requests.map(({ id }) => id));
    for (const { id, contactId, watch } of fresh) {
      const commands = this.running.filter(({ watchers }) => watch || watchers.has(contactId));
      for (const { watchers } of commands) {
        if (watch) watchers.add(contactId);
        else watchers.delete(contactId);
      }
      if (commands.length > 0) await this.#with.api.answerWatchRequest(id, commands.map(labelOf));
    }
  }
}
