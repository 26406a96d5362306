import type { Store } from '../store/store.ts';
import type { Message } from './message.ts';

const MAX_LESSONS = 200;
/** Below this share of common words, two messages are about different things. */
const MIN_LIKENESS = 0.3;
/** How far the very same message moves a score towards 1 or 0. A like one moves it less. */
const PULL = 0.9;

interface Lesson {
  /** Terms with their weights, sorted: the message itself is not kept. */
  terms: Map<string, number>;
  chosen: string | null;
  rejected: string[];
}

/** Corrects one project's score. */
export type Correction = (projectId: string, score: number) => number;

/** Where the user said that earlier messages belong, and where not. */
export class Lessons {
  readonly #store: Store;
  #lessons: Lesson[] | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** A new answer about the same words replaces the old one. */
  add(message: Message, chosen: string | undefined, rejected: readonly string[]): void {
    const terms = [...termsOf(message)].sort(([a], [b]) => (a < b ? -1 : 1));
    if (terms.length === 0) return;
    const store = this.#store;
    store.commit(() => {
      const values = [JSON.stringify(terms), chosen ?? null, JSON.stringify(rejected)];
      store.run('INSERT OR REPLACE INTO routing_lessons (terms, chosen, rejected) VALUES (?, ?, ?)', ...values);
      store.run(
        'DELETE FROM routing_lessons WHERE id NOT IN (SELECT id FROM routing_lessons ORDER BY id DESC LIMIT ?)',
        MAX_LESSONS,
      );
    });
    this.#lessons = this.#load();
  }

  /** Like lessons apply oldest first, so the latest has the last word. */
  correctionFor(message: Message): Correction {
    this.#lessons ??= this.#load();
    const terms = termsOf(message);
    const pulls = this.#lessons
      .map((lesson) => ({ lesson, share: likeness(terms, lesson.terms) }))
      .filter(({ share }) => share >= MIN_LIKENESS);
    return (projectId, score) =>
      pulls.reduce((current, { lesson, share }) => {
        if (lesson.chosen === projectId) return current + PULL * share * (1 - current);
        return lesson.rejected.includes(projectId) ? current * (1 - PULL * share) : current;
      }, score);
  }

  #load(): Lesson[] {
    return this.#store
      .all<{ terms: string; chosen: string | null; rejected: string }>('SELECT * FROM routing_lessons ORDER BY id')
      .map(({ terms, chosen, rejected }) => ({
        terms: new Map(JSON.parse(terms) as [string, number][]),
        chosen,
        rejected: JSON.parse(rejected) as string[],
      }));
  }
}

function termsOf({ clues }: Message): Map<string, number> {
  return new Map(clues.map(({ wording, weight }) => [wording.join(' '), weight]));
}

/** Dice's coefficient, by weight. */
function likeness(a: ReadonlyMap<string, number>, b: ReadonlyMap<string, number>): number {
  let shared = 0;
  let total = 0;
  for (const weight of a.values()) total += weight;
  for (const [term, weight] of b) {
    total += weight;
    shared += Math.min(weight, a.get(term) ?? 0);
  }
  return (2 * shared) / total;
}
