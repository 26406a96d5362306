import { tokenize } from '../text/tokenize.ts';
import { identifiersIn, projectName, withoutExtension, type ProjectName } from './names.ts';

/** What one mention in each source is worth, when the source has its usual number of words. */
const SOURCES = {
  name: { weight: 1, usualWords: 2 },
  intro: { weight: 0.7, usualWords: 300 },
  paths: { weight: 0.8, usualWords: 1000 },
  history: { weight: 1.3, usualWords: 200 },
  turns: { weight: 0.7, usualWords: 200 },
  editor: { weight: 1, usualWords: 100 },
};
/** A mention counts for more in a short source, but not without bound. */
const MIN_RELATIVE_SIZE = 0.25;
/** A young project has had no room to repeat itself, so each of its mentions counts up to `maxBoost` times. */
const SMALL_PROJECT = { belowWords: 200, maxBoost: 3 };
/** The weight of mentions at which a term has half its greatest strength. */
const HALF_STRENGTH = 3.4;
/** Single characters recur far more than words do. */
const CHARACTER_MENTION = 0.3;
const MARKUP = /<[^<>]*>|\]\([^()]*\)|https?:\/\/\S+/g;

type Source = keyof typeof SOURCES;

export interface Profile {
  names: ProjectName[];
  /** File names and symbols, in lower case. */
  identifiers: ReadonlySet<string>;
  /** How typical each term is of the project, from 0 to 1. */
  strengths: ReadonlyMap<string, number>;
  /** The share of its commits that are written in Chinese. */
  chineseShare: number;
}

/** Gathers a profile piece by piece, so that the caller can pause in between. */
export class ProfileBuilder {
  readonly #names: ProjectName[];
  readonly #sources = new Map<Source, { mentions: Map<string, number>; words: number }>();
  readonly #identifiers = new Set<string>();
  readonly #pathParts = new Set<string>();
  #chineseShare = 0;

  constructor(names: readonly string[]) {
    const distinct = [...new Set(names)];
    this.#names = distinct.flatMap((name) => projectName(name) ?? []);
    for (const name of distinct) this.#count('name', name);
  }

  addIntro(markdown: string): void {
    this.#count('intro', withoutMarkup(markdown));
  }

  /** Each distinct folder or file name counts once, or `src/main/java` would drown the rest. */
  addPath(path: string): void {
    for (const part of path.split(/[\\/]/)) {
      if (this.#pathParts.has(part)) continue;
      this.#pathParts.add(part);
      this.#addName('paths', part);
    }
  }

  addHistory(subjects: readonly string[], branch = ''): void {
    for (const line of [...subjects, branch]) this.#count('history', line);
    this.#chineseShare = subjects.filter((subject) => /\p{sc=Han}/u.test(subject)).length / (subjects.length || 1);
  }

  addTurn(text: string): void {
    this.#count('turns', withoutMarkup(text));
  }

  /** The name of an open file, or a symbol. */
  addEditorHint(name: string): void {
    this.#addName('editor', name);
  }

  build(): Profile {
    const strengths = new Map<string, number>();
    const allWords = this.#sources.values().reduce((sum, { words }) => sum + words, 0);
    const boost = Math.min(SMALL_PROJECT.maxBoost, Math.sqrt(Math.max(1, SMALL_PROJECT.belowWords / allWords)));
    for (const [source, { mentions, words }] of this.#sources) {
      const { weight, usualWords } = SOURCES[source];
      const worth = (boost * weight) / Math.sqrt(Math.max(MIN_RELATIVE_SIZE, words / usualWords));
      for (const [term, count] of mentions) strengths.set(term, (strengths.get(term) ?? 0) + worth * count);
    }
    for (const [term, total] of strengths) strengths.set(term, total / (total + HALF_STRENGTH));
    return { names: this.#names, identifiers: this.#identifiers, strengths, chineseShare: this.#chineseShare };
  }

  #addName(source: Source, name: string): void {
    const stem = withoutExtension(name);
    this.#count(source, stem);
    for (const identifier of identifiersIn(`${name} ${stem}`)) this.#identifiers.add(identifier);
  }

  #count(source: Source, text: string): void {
    const tally = this.#sources.get(source) ?? { mentions: new Map<string, number>(), words: 0 };
    this.#sources.set(source, tally);
    const mention = (term: string, worth: number): unknown =>
      tally.mentions.set(term, (tally.mentions.get(term) ?? 0) + worth);
    const { words, fragments } = tokenize(text);
    for (const word of words) mention(word, 1);
    for (const fragment of fragments) if (fragment.length === 1) mention(fragment, CHARACTER_MENTION);
    tally.words += words.length;
  }
}

export function withoutMarkup(markdown: string): string {
  return markdown.replace(MARKUP, ' ').replace(/\s+/g, ' ');
}
