import { pathWithin } from './paths.ts';
import { isSecretFile, runsCode } from './sensitive-files.ts';
import type { Action, ApprovalRequest, Mode, ToolContext } from './tool.ts';

type Reason = ApprovalRequest['reason'];

export type Decision = { kind: 'allow' } | { kind: 'ask'; reason: Reason } | { kind: 'refuse'; why: string };

/** All that a decision depends on. Paths here and in the action are absolute, with links resolved. */
export interface Situation {
  mode: Mode;
  confined: boolean;
  /** Whether a confined chat's commands run in a sandbox. */
  sandboxed: boolean;
  /** Undefined once the user has answered it. */
  caution: ToolContext['caution'];
  /** The project and the chat's own folder. */
  freeFolders: readonly string[];
  /** The action's path before links were resolved: a link named `.env` is a secret wherever it leads. */
  namedPath?: string;
  safeCommands: readonly string[];
  guestTools: readonly string[];
  isKnownAddress(url: string): boolean;
}

const ALLOW: Decision = { kind: 'allow' };

/** The one approval policy. */
export function decide(action: Action, situation: Situation): Decision {
  const changes = makesChanges(action, situation);
  if (changes && situation.mode === 'read-only') {
    return { kind: 'refuse', why: 'This session is read-only. The user can change that with /mode.' };
  }
  const reason = reasonToAsk(action, situation);
  if (situation.confined) return decideConfined(action, reason, situation);
  if (reason && situation.mode !== 'full-auto') return { kind: 'ask', reason };
  return changes && situation.caution ? { kind: 'ask', reason: situation.caution } : ALLOW;
}

/** Whether doing it twice differs from doing it once. */
export function hasSideEffects({ kind }: Action): boolean {
  return kind !== 'harmless' && kind !== 'read' && kind !== 'fetch';
}

/** Nobody in a confined chat may approve, so what would ask is refused. */
function decideConfined(action: Action, reason: Reason | undefined, situation: Situation): Decision {
  if (action.kind === 'command') {
    return situation.sandboxed ? ALLOW : { kind: 'refuse', why: 'This chat cannot run commands.' };
  }
  if (!reason || (action.kind === 'external' && situation.guestTools.includes(action.name))) return ALLOW;
  if (reason === 'unknown-address') {
    return { kind: 'refuse', why: 'This chat can only fetch addresses that the user or a search result gave.' };
  }
  return { kind: 'refuse', why: 'This chat can only use ordinary files in its own folder, and its own tools.' };
}

function makesChanges(action: Action, situation: Situation): boolean {
  if (action.kind === 'command') return !isSafeCommand(action.command, situation);
  return action.kind === 'write' || action.kind === 'task' || action.kind === 'external';
}

/** The whole text is compared and never parsed, so no chain, substitution or flag can ride along. */
function isSafeCommand(command: string, { safeCommands }: Situation): boolean {
  return safeCommands.some((safe) => safe.trim() === command.replace(/^ +|(?<! ) +$/g, ''));
}

function reasonToAsk(action: Action, situation: Situation): Reason | undefined {
  switch (action.kind) {
    case 'harmless':
    case 'own-chat':
      return undefined;
    case 'read':
    case 'write':
    case 'send':
      return reasonForPath(action.path, action.kind === 'write', situation);
    case 'command':
      return isSafeCommand(action.command, situation) ? undefined : 'command';
    case 'task':
      return 'task';
    case 'fetch':
      return situation.isKnownAddress(action.url) ? undefined : 'unknown-address';
    case 'external':
      return 'external-tool';
  }
}

function reasonForPath(path: string, writing: boolean, { freeFolders, namedPath }: Situation): Reason | undefined {
  const within = (absolute: string): string[] => freeFolders.flatMap((folder) => pathWithin(folder, absolute) ?? []);
  const names = within(path);
  if (names.length === 0) return 'outside-project';
  if (namedPath !== undefined) names.push(...within(namedPath));
  if (names.some(isSecretFile)) return 'secret-file';
  return writing && names.some(runsCode) ? 'runs-code' : undefined;
}
