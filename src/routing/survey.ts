import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { SECOND_MS, type Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import { OptionalService } from '../models/optional-service.ts';
import { KeptWorker } from '../tools/kept-worker.ts';
import type { FolderFacts } from './folder.worker.ts';
import { ProfileBuilder, withoutMarkup, type Profile } from './profile.ts';
import type { RoutedProject } from './project.ts';

const MAX_HINTS = 500;
const TURNS = 6;
const TURN_CHARS = 1000;
/** About a millisecond of work. */
const PATHS_BETWEEN_PAUSES = 250;
const SOURCE_WAIT_MS = 10 * SECOND_MS;
/** What a summary takes from each source, so that all three fit in one text for an embedding. */
const SUMMARY = { introChars: 250, files: 20, fileChars: 100, historyChars: 120 };

const UNREAD: FolderFacts = { intros: [], paths: [], history: 'the folder was not read' };

export interface Survey {
  profile: Profile;
  /** What an embedding service is told of the project. It holds nothing from the chat. */
  summary: string;
}

export function nameOnly(project: RoutedProject): Survey {
  return { profile: builderFor(project).build(), summary: '' };
}

/** Reads what there is to know about a project. A source that fails or hangs is left out. */
export class Surveyor {
  readonly #log: Log;
  readonly #sources: OptionalService;
  readonly #folders: KeptWorker<string>;

  constructor(options: { clock: Clock; log: Log }) {
    this.#folders = new KeptWorker(() => new Worker(new URL('./folder.worker.ts', import.meta.url)), options);
    this.#log = options.log;
    this.#sources = new OptionalService("Routing: part of a project's profile", options);
  }

  /** Projects are surveyed in a row, and share one worker until the row is over. */
  rest(): void {
    this.#folders.release();
  }

  async survey(project: RoutedProject): Promise<Survey> {
    const read = <T>(source: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> =>
      this.#sources.attempt(SOURCE_WAIT_MS, source);
    const [facts = UNREAD, hints, turns = []] = await Promise.all([
      read((signal) => this.#folders.ask<FolderFacts>(project.folder, signal)),
      read(() => project.editorHints()),
      read(() => project.recentTurns()),
    ]);

    const { intros, paths, history } = facts;
    const builder = builderFor(project);
    for (const intro of intros) builder.addIntro(intro);
    if (typeof history === 'string') this.#log.debug(`Routing: no git history for ${project.name}: ${history}`);
    else builder.addHistory(history.subjects, history.branch);
    for (const turn of turns.slice(-TURNS)) builder.addTurn(turn.slice(0, TURN_CHARS));
    const hinted = hints ? [...hints.openFiles.map((path) => basename(path)), ...hints.symbols] : [];
    for (const name of hinted.slice(0, MAX_HINTS)) builder.addEditorHint(name);
    for (const [position, path] of paths.entries()) {
      if (position % PATHS_BETWEEN_PAUSES === 0) await setImmediate();
      builder.addPath(path);
    }
    return { profile: builder.build(), summary: summarize(project.name, facts) };
  }
}

function builderFor({ name, folder }: RoutedProject): ProfileBuilder {
  return new ProfileBuilder([name, basename(folder)]);
}

function summarize(name: string, { intros, paths, history }: FolderFacts): string {
  const subjects = typeof history === 'string' ? [] : history.subjects;
  const visible = paths.filter((path) => !path.startsWith('.')).slice(0, SUMMARY.files);
  return [
    name,
    withoutMarkup(intros.join(' ')).slice(0, SUMMARY.introChars),
    visible
      .map((path) => basename(path))
      .join(' ')
      .slice(0, SUMMARY.fileChars),
    subjects.join('; ').slice(0, SUMMARY.historyChars),
  ].join('\n');
}
