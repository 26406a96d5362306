import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { SECOND_MS, type Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import { OptionalService } from '../models/optional-service.ts';
import { decodeText } from '../tools/files/encoding.ts';
import { walkFiles } from '../tools/files/walk.ts';
import { readHistory } from './history.ts';
import { ProfileBuilder, withoutMarkup, type Profile } from './profile.ts';
import type { RoutedProject } from './project.ts';

const INTRO_FILE = /^(?:agents\.md|readme(?:[._-](?:zh|cn|en)[\w-]*)?(?:\.(?:md|markdown|rst|txt))?)$/i;
const INTRO_CHARS = 2000;
/** Past this many, more names add noise and memory but no knowledge. */
const MAX_PATHS = 20_000;
const MAX_HINTS = 500;
const TURNS = 6;
const TURN_CHARS = 1000;
/** About a millisecond of work. */
const PATHS_BETWEEN_PAUSES = 250;
const SOURCE_WAIT_MS = 10 * SECOND_MS;
/** What a summary takes from each source, so that all three fit in one text for an embedding. */
const SUMMARY = { introChars: 250, paths: 20, pathChars: 100, historyChars: 120 };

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

  constructor(options: { clock: Clock; log: Log }) {
    this.#log = options.log;
    this.#sources = new OptionalService("Routing: part of a project's profile", options);
  }

  async survey(project: RoutedProject): Promise<Survey> {
    const builder = builderFor(project);
    const read = <T>(source: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> =>
      this.#sources.attempt(SOURCE_WAIT_MS, source);
    const [intros = [], paths = [], history, hints, turns = []] = await Promise.all([
      read(() => readIntros(project.folder)),
      read((signal) => addPaths(builder, project.folder, signal)),
      read((signal) =>
        readHistory(project.folder, signal).catch((error: unknown) => {
          this.#log.debug(`Routing: no git history for ${project.name}: ${describeError(error)}`);
          return undefined;
        }),
      ),
      read(() => project.editorHints()),
      read(() => project.recentTurns()),
    ]);

    for (const intro of intros) builder.addIntro(intro);
    if (history) builder.addHistory(history.subjects, history.branch);
    for (const turn of turns.slice(-TURNS)) builder.addTurn(turn.slice(0, TURN_CHARS));
    const hinted = hints ? [...hints.openFiles.map((path) => basename(path)), ...hints.symbols] : [];
    for (const name of hinted.slice(0, MAX_HINTS)) builder.addEditorHint(name);
    await setImmediate();

    const summary = [
      project.name,
      withoutMarkup(intros.join(' ')).slice(0, SUMMARY.introChars),
      paths.join(' ').slice(0, SUMMARY.pathChars),
      history?.subjects.join('; ').slice(0, SUMMARY.historyChars),
    ];
    return { profile: builder.build(), summary: summary.join('\n') };
  }
}

function builderFor({ name, folder }: RoutedProject): ProfileBuilder {
  return new ProfileBuilder([name, basename(folder)]);
}

/** README comes before AGENTS.md. Links are not followed: what they point at may not be the project's to share. */
async function readIntros(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => INTRO_FILE.test(entry.name) && entry.isFile()).map(({ name }) => name);
  return Promise.all(
    names
      .sort((a, b) => b.localeCompare(a, 'en'))
      .map(async (name) => {
        const start = await buffer(createReadStream(join(folder, name), { end: 4 * INTRO_CHARS }));
        return decodeText(start).text.replaceAll('\r', '').slice(0, INTRO_CHARS);
      }),
  );
}

/** Returns the first few file names. */
async function addPaths(builder: ProfileBuilder, folder: string, signal: AbortSignal): Promise<string[]> {
  const first: string[] = [];
  let count = 0;
  for await (const path of walkFiles(folder)) {
    if (signal.aborted || ++count > MAX_PATHS) break;
    builder.addPath(path);
    if (count <= SUMMARY.paths) first.push(basename(path));
    if (count % PATHS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return first;
}
