import { similarity, type Embeddings } from '../models/embeddings.ts';
import type { Profiled } from './profiles.ts';

/**
 * Models differ widely in the cosine they give unrelated texts, so a project scores only by how much nearer to the
 * message it is than these are.
 */
const BASELINES = [
  '日常闲聊：吃饭、天气、家人朋友、出行、购物、心情。Everyday small talk: meals, weather, family, travel, shopping, feelings.',
  '通用的编程知识问答，与具体项目无关。A general question about programming, not about any one project.',
];
/** Closing a fifth of the gap between the baseline and a perfect match reaches the default bar. */
const STRETCH = 1.5;

/** Scores projects by the embedding of a summary of each. */
export class Meaning {
  readonly #embeddings: Embeddings;
  #cache = { model: '', vectors: new Map<string, Float32Array>() };
  #preparing: Promise<void> | undefined;

  constructor(embeddings: Embeddings) {
    this.#embeddings = embeddings;
  }

  /** Fetches the vectors that are missing, and drops those no longer needed. One run at a time. */
  prepare(projects: readonly Profiled[]): Promise<void> {
    this.#preparing ??= this.#fetch(projects).finally(() => (this.#preparing = undefined));
    return this.#preparing;
  }

  async scores(text: string, projects: readonly Profiled[]): Promise<Map<string, number> | undefined> {
    if (!this.#embeddings.model) return undefined;
    void this.prepare(projects);
    const { model, vectors } = this.#cache;
    const query = model === this.#embeddings.model ? await this.#embeddings.query(text) : undefined;
    if (!query) return undefined;
    const nearness = (to: string): number => similarity(query, vectors.get(to) ?? new Float32Array());
    const baseline = Math.max(...BASELINES.map(nearness));
    const score = (summary: string): number =>
      Math.tanh((STRETCH * Math.max(0, nearness(summary) - baseline)) / (1 - baseline)) || 0;
    return new Map(projects.map(({ project, summary }) => [project.id, score(summary)]));
  }

  async #fetch(projects: readonly Profiled[]): Promise<void> {
    const { model } = this.#embeddings;
    const summaries = projects.map(({ summary }) => summary).filter(Boolean);
    if (!model || summaries.length === 0) return;
    const wanted = new Set([...BASELINES, ...summaries]);
    const vectors = new Map(
      [...this.#cache.vectors].filter(([text]) => model === this.#cache.model && wanted.has(text)),
    );
    const missing = [...wanted].filter((text) => !vectors.has(text));
    const fetched = await this.#embeddings.embed(missing);
    if (!fetched) return;
    fetched.forEach((vector, position) => vectors.set(missing[position] ?? '', vector));
    this.#cache = { model, vectors };
  }
}
