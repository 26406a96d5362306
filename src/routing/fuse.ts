/** Sources that agree share much of their evidence, so each further one closes only part of the gap to 1. */
const AGREEMENT = 0.3;

/** One score from several. A source that is silent, or sees nothing, never lowers what another has found. */
export function fuse(scores: readonly (number | undefined)[]): number {
  const [best = 0, ...others] = scores.filter((score) => score !== undefined).sort((a, b) => b - a);
  return others.reduce((fused, score) => fused + (1 - fused) * AGREEMENT * score, best);
}
