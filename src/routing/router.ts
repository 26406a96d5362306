import type { Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { Embeddings } from '../models/embeddings.ts';
import type { Http } from '../net/http.ts';
import type { Settings } from '../settings/settings.ts';
import type { Store } from '../store/store.ts';
import { decide, holdReason, type Policy, type ProjectScore, type Situation, type Verdict } from './decide.ts';
import { fuse } from './fuse.ts';
import { Lessons } from './lessons.ts';
import { Meaning } from './meaning.ts';
import { readMessage, type Message } from './message.ts';
import { OpenViking } from './open-viking.ts';
import { policyOf } from './policy.ts';
import { Profiles } from './profiles.ts';
import type { RoutedProject } from './project.ts';
import { readsLikeWork, scoreProject, sharedWords } from './score.ts';

const LOGGED_SCORES = 3;
const IN_DAILY: Situation = { currentProjectId: undefined, pinned: false, manualSwitchAt: undefined };

export interface RouterOptions {
  store: Store;
  settings: Settings;
  clock: Clock;
  log: Log;
  http: Http;
  embeddings: Embeddings;
}

export interface RouteRequest extends Partial<Situation> {
  text: string;
}

/** A project's score with its parts. A service that is off or was skipped has none. */
export interface Score extends ProjectScore {
  name: string;
  local: number;
  embedding?: number;
  openViking?: number;
  /** What the user's earlier choices added or took away. */
  learned: number;
}

/** `scores` come best first, and are empty when the user's own choice made scoring needless. */
export type Decision = Verdict & { scores: Score[] };

export interface Explanation {
  /** What would happen in Daily. */
  verdict: Verdict;
  policy: Policy;
  readsLikeWork: boolean;
  scores: (Score & { sharedWords: string[] })[];
}

/** Finds the project that a message is about. */
export class Router {
  readonly #options: RouterOptions;
  readonly #profiles: Profiles;
  readonly #lessons: Lessons;
  readonly #meaning: Meaning;
  readonly #openViking: OpenViking;
  readonly #settingsWatch: Disposable;

  constructor(options: RouterOptions) {
    this.#options = options;
    this.#lessons = new Lessons(options.store);
    this.#meaning = new Meaning(options.embeddings);
    this.#openViking = new OpenViking(options);
    const prepareVectors = async (): Promise<void> => {
      if (options.settings.get('router.mode') !== 'off') await this.#meaning.prepare(this.#profiles.all);
    };
    this.#profiles = new Profiles(options, prepareVectors);
    this.#settingsWatch = options.settings.onChange(() => void prepareVectors());
  }

  /** The open projects, without Daily. */
  setProjects(projects: readonly RoutedProject[]): void {
    this.#profiles.set(projects);
  }

  /** Says that a project's files, turns or editors changed. Cheap enough to call on every such event. */
  touch(projectId: string): void {
    this.#profiles.touch(projectId);
  }

  /** Resolves when every profile is up to date. `decide` never waits for that. */
  ready(): Promise<void> {
    return this.#profiles.refresh();
  }

  /** Never rejects: when routing fails, the message stays where it is. */
  async decide({ text, ...given }: RouteRequest): Promise<Decision> {
    const { log } = this.#options;
    try {
      const decision = await this.#decide(text, { ...IN_DAILY, ...given });
      log.info(describeDecision(decision));
      return decision;
    } catch (error) {
      log.error(`Routing failed, so the message stays: ${describeError(error)}`);
      return { kind: 'stay', reason: 'failed', scores: [] };
    }
  }

  async explain(text: string): Promise<Explanation> {
    await this.ready();
    const message = readMessage(text);
    const words = new Map(
      this.#profiles.all.map(({ project, profile }) => [project.id, sharedWords(message, profile)]),
    );
    const evidence = await this.#weigh(text, message);
    const policy = policyOf(this.#options.settings);
    return {
      verdict: decide(IN_DAILY, evidence, policy, this.#options.clock.now()),
      policy,
      readsLikeWork: evidence.readsLikeWork,
      scores: evidence.scores.map((score) => ({ ...score, sharedWords: words.get(score.projectId) ?? [] })),
    };
  }

  /** Records that `text` belongs in `projectId` (undefined for Daily), and not in the rejected ones. Never throws. */
  learn(text: string, projectId: string | undefined, rejectedProjectIds: readonly string[]): void {
    try {
      this.#lessons.add(readMessage(text), projectId, rejectedProjectIds);
    } catch (error) {
      this.#options.log.error(`Routing: cannot keep a correction: ${describeError(error)}`);
    }
  }

  [Symbol.dispose](): void {
    this.#settingsWatch[Symbol.dispose]();
    this.#profiles[Symbol.dispose]();
  }

  async #decide(text: string, situation: Situation): Promise<Decision> {
    const policy = policyOf(this.#options.settings);
    const now = this.#options.clock.now();
    // Checked before scoring too, so that a message that cannot move is not sent to any service.
    const hold = holdReason(situation, policy.mode, now);
    if (hold) return { kind: 'stay', reason: hold, scores: [] };
    const evidence = await this.#weigh(text, readMessage(text));
    return { ...decide(situation, evidence, policy, now), scores: evidence.scores };
  }

  async #weigh(text: string, message: Message): Promise<{ scores: Score[]; readsLikeWork: boolean }> {
    const open = this.#profiles.all;
    const isWorthAsking = open.length > 0 && message.clues.length > 0;
    const [byEmbedding, byOpenViking] = isWorthAsking
      ? await Promise.all([
          this.#meaning.scores(text, open),
          this.#openViking.scores(
            text,
            open.map(({ project }) => project),
          ),
        ])
      : [];
    const correct = this.#lessons.correctionFor(message);
    // Read again: a project may have closed while the services answered.
    const scores = this.#profiles.all.map(({ project: { id, name }, profile }): Score => {
      const { score: local, named } = scoreProject(message, profile);
      const embedding = byEmbedding?.get(id);
      const openViking = byOpenViking?.get(id);
      const fused = fuse([local, embedding, openViking]);
      const score = correct(id, fused);
      const parts: Score = { projectId: id, name, score, named, local, learned: score - fused };
      if (embedding !== undefined) parts.embedding = embedding;
      if (openViking !== undefined) parts.openViking = openViking;
      return parts;
    });
    return { scores: scores.sort((a, b) => b.score - a.score), readsLikeWork: readsLikeWork(message) };
  }
}

function describeDecision({ kind, reason, scores }: Decision): string {
  const leaders = scores.slice(0, LOGGED_SCORES).map(({ name, score }) => `${name} ${score.toFixed(2)}`);
  return [`Routing: ${kind} (${reason})`, ...leaders].join(', ');
}
