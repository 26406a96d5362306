import { MINUTE_MS } from '../base/clock.ts';

/** Whoever has just chosen a place means to stay there. */
const MANUAL_HOLD_MS = MINUTE_MS;
/** Two projects and "stay in Daily" are as much as anyone wants to read on a phone. */
const MENU_PROJECTS = 2;

export interface Situation {
  /** Undefined in Daily. */
  currentProjectId: string | undefined;
  /** `/stay` is on. */
  pinned: boolean;
  manualSwitchAt: number | undefined;
}

export interface Policy {
  mode: 'auto' | 'ask' | 'off';
  /** The score that takes a message from Daily into a project. */
  enter: number;
  /** The lead over the runner-up that counts as clear. */
  margin: number;
  /** Added to both when the user is in a project already. */
  leave: number;
}

export interface ProjectScore {
  projectId: string;
  /** From 0 to 1, whatever other projects are open. */
  score: number;
  /** The message names the project or one of its files. */
  named: boolean;
}

export interface Evidence {
  scores: readonly ProjectScore[];
  readsLikeWork: boolean;
}

export type HoldReason = 'off' | 'pinned' | 'manual-switch';

export type Verdict =
  | { kind: 'stay'; reason: HoldReason | 'no-match' | 'already-there' | 'small-talk' | 'no-clear-lead' | 'failed' }
  | { kind: 'switch'; projectId: string; named: boolean; reason: 'clear-lead' }
  | { kind: 'menu'; projectIds: string[]; reason: 'close-call' | 'ask-mode' }
  | { kind: 'offer'; projectId: string; reason: 'other-project-leads' };

/** Why the user's own choice rules out routing, if it does. */
export function holdReason(situation: Situation, mode: Policy['mode'], now: number): HoldReason | undefined {
  if (mode === 'off') return 'off';
  if (situation.pinned) return 'pinned';
  return now - (situation.manualSwitchAt ?? -Infinity) < MANUAL_HOLD_MS ? 'manual-switch' : undefined;
}

export function decide(situation: Situation, evidence: Evidence, policy: Policy, now: number): Verdict {
  const hold = holdReason(situation, policy.mode, now);
  if (hold) return { kind: 'stay', reason: hold };

  const ranked = evidence.scores.toSorted((a, b) => b.score - a.score);
  const [leader, runnerUp] = ranked;
  if (!leader || !reaches(leader.score, policy.enter)) return { kind: 'stay', reason: 'no-match' };
  const leadsBy = (margin: number): boolean => !runnerUp || reaches(leader.score - runnerUp.score, margin);
  const { projectId, named } = leader;

  if (situation.currentProjectId === undefined) {
    if (!leadsBy(policy.margin)) {
      const projectIds = ranked.slice(0, MENU_PROJECTS).map((project) => project.projectId);
      return { kind: 'menu', projectIds, reason: 'close-call' };
    }
    if (policy.mode === 'ask') return { kind: 'menu', projectIds: [projectId], reason: 'ask-mode' };
    return { kind: 'switch', projectId, named, reason: 'clear-lead' };
  }

  if (projectId === situation.currentProjectId) return { kind: 'stay', reason: 'already-there' };
  if (!evidence.readsLikeWork) return { kind: 'stay', reason: 'small-talk' };
  return reaches(leader.score, policy.enter + policy.leave) && leadsBy(policy.margin + policy.leave)
    ? { kind: 'offer', projectId, reason: 'other-project-leads' }
    : { kind: 'stay', reason: 'no-clear-lead' };
}

/** In floating point, 0.83 - 0.75 is less than 0.08. */
function reaches(value: number, bar: number): boolean {
  return value >= bar - 1e-9;
}
