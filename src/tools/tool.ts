import type * as z from 'zod';
import type { Language } from '../base/language.ts';
import type { ToolSpec } from '../models/model.ts';
import type { ToolCall } from '../store/transcript.ts';
import type { Workspace } from './workspace.ts';

/** Something an agent can do. It says what a call would touch; the approval policy alone decides on that. */
export interface Tool<Args = unknown> {
  name: string;
  /** Terse: it is sent with every request. */
  description: string;
  parameters: z.ZodType<Args>;
  /** For tools that bring their own JSON Schema; otherwise it is made from `parameters`. */
  jsonSchema?: Record<string, unknown>;
  action(args: Args, context: ToolContext): Action | Promise<Action>;
  /** Returns what the model reads. A thrown error's message goes to the model too. */
  run(args: Args, context: ToolContext): Promise<string>;
}

export type Action =
  /** Safe to do unasked and to repeat. */
  | { kind: 'harmless' }
  /** Safe to do unasked, but not twice. */
  | { kind: 'own-chat' }
  | { kind: 'read' | 'write' | 'send'; path: string }
  | { kind: 'command'; command: string }
  | { kind: 'task'; name: string; command?: string }
  | { kind: 'fetch'; url: string }
  /** A tool of an MCP server, a plugin or another extension. */
  | { kind: 'external'; name: string; input: string };

export type Mode = 'read-only' | 'ask' | 'full-auto';

/** The chat, session and turn that a call belongs to. */
export interface ToolContext {
  contactId: string;
  senderId: string;
  sessionId: string;
  turnId: string;
  language: Language;
  /** Where the work happens: the project, or the chat's own folder. */
  folder: string;
  /** Set when `folder` is a project. */
  projectId: string | undefined;
  /** Holds the chat's attachments and its `outbox` folder; as free to use as `folder`. */
  chatFolder: string;
  workspace: Workspace;
  /** Nothing outside the chat's folder is allowed, even with approval: guests and groups. */
  confined: boolean;
  mode(): Mode;
  /** Why the turn's first edit asks first, if it does. */
  caution: 'late-message' | 'auto-routed' | undefined;
  signal: AbortSignal;
  /** Asks the user, on the phone and at the desk. */
  approve(request: ApprovalRequest): Promise<Verdict>;
  /** Queues a copy of the file for this chat. */
  sendFile(path: string, options?: { name?: string; asVoice?: boolean }): Promise<void>;
}

export interface ApprovalRequest {
  reason:
    | 'command'
    | 'task'
    | 'outside-project'
    | 'secret-file'
    | 'runs-code'
    | 'external-tool'
    | 'unknown-address'
    | 'late-message'
    | 'auto-routed'
    /** A crash cut this step off, so it may have run in part or in full. */
    | 'interrupted';
  kind: Action['kind'];
  /** The exact, whole command, path or address. */
  subject: string;
}

export type Verdict = { allowed: true } | { allowed: false; guidance?: string };

/** The tools of one turn, behind the approval policy. */
export interface Toolbox {
  readonly specs: readonly ToolSpec[];
  /** Checks, asks, marks the start in the transcript and runs. Throws only when the turn is stopped. */
  execute(call: ToolCall): Promise<{ text: string; failed?: boolean }>;
  /** Puts a step that an external agent runs by itself through the same policy. */
  permit(action: Action): Promise<Verdict>;
}
