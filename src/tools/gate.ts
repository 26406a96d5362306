import { resolve } from 'node:path';
import type { Settings } from '../settings/settings.ts';
import type { Transcript } from '../store/transcript.ts';
import { isKnownAddress } from './known-addresses.ts';
import { resolvePath } from './paths.ts';
import { decide, type Decision } from './policy.ts';
import { sandboxAvailable } from './sandbox.ts';
import type { Action, ToolContext } from './tool.ts';

export type Passage =
  | { kind: 'allowed' }
  | { kind: 'refused'; why: string }
  | { kind: 'denied'; guidance: string | undefined };

/** Gathers the facts for the policy, and asks the user when it says so. One for each turn. */
export class Gate {
  readonly #context: ToolContext;
  readonly #transcript: Transcript;
  readonly #settings: Settings;
  #cautionAnswered = false;

  constructor(context: ToolContext, transcript: Transcript, settings: Settings) {
    this.#context = context;
    this.#transcript = transcript;
    this.#settings = settings;
  }

  /** `interrupted` names a step that a crash cut off. */
  async pass(named: Action, interrupted?: string): Promise<Passage> {
    const { action, decision } = await this.#judge(named);
    if (interrupted !== undefined && this.#context.confined) return { kind: 'refused', why: 'Tell the user so.' };
    const reason = interrupted !== undefined ? 'interrupted' : decision.kind === 'ask' ? decision.reason : undefined;
    if (!reason) return decision.kind === 'refuse' ? { kind: 'refused', why: decision.why } : { kind: 'allowed' };

    const subject = subjectOf(action);
    const verdict = await this.#context.approve({ reason, kind: action.kind, subject: subject ?? interrupted ?? '' });
    if (!verdict.allowed) return { kind: 'denied', guidance: verdict.guidance };
    if (reason === this.#context.caution) this.#cautionAnswered = true;

    // An answer can take minutes, in which the mode or a link may change.
    const now = await this.#judge(named);
    if (now.decision.kind === 'refuse') return { kind: 'refused', why: now.decision.why };
    if (subjectOf(now.action) === subject) return { kind: 'allowed' };
    return { kind: 'refused', why: 'The path leads somewhere else than when the user approved it.' };
  }

  async #judge(named: Action): Promise<{ action: Action; decision: Decision }> {
    const { folder, chatFolder, confined, caution } = this.#context;
    const action = 'path' in named ? { ...named, path: await resolvePath(folder, named.path) } : named;
    const freeFolders = await Promise.all([resolvePath(folder, '.'), resolvePath(chatFolder, '.')]);
    const decision = decide(action, {
      mode: this.#context.mode(),
      confined,
      sandboxed: confined && action.kind === 'command' && (await sandboxAvailable()),
      caution: this.#cautionAnswered ? undefined : caution,
      freeFolders: [...freeFolders, folder, chatFolder],
      namedPath: 'path' in named ? resolve(folder, named.path) : undefined,
      safeCommands: this.#settings.get('tools.safeCommands'),
      guestTools: this.#settings.get('tools.guestTools'),
      isKnownAddress: (url) => isKnownAddress(this.#transcript, url),
    });
    return { action, decision };
  }
}

function subjectOf(action: Action): string | undefined {
  if ('path' in action) return action.path;
  if (action.kind === 'command') return action.command;
  if (action.kind === 'task') return action.command ? `${action.name}: ${action.command}` : action.name;
  if (action.kind === 'fetch') return action.url;
  return action.kind === 'external' ? `${action.name} ${action.input}` : undefined;
}
