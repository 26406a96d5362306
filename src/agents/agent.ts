import type { Toolbox, ToolContext } from '../tools/tool.ts';
import type { Transcript, Usage } from '../store/transcript.ts';

/** Whatever does the work of a turn: the built-in loop, or an external program. */
export interface Agent {
  /**
   * Answers the user entries at the end of the transcript, and appends its own steps. After a crash it is called again
   * and goes on from the stored steps. Throws when it cannot answer, or the signal's reason when stopped.
   */
  run(turn: Turn): Promise<TurnResult>;
  /** Gives up what it holds for an idle or deleted session. */
  release?(sessionId: string): Promise<void>;
}

export interface Turn {
  sessionId: string;
  /** Where the work happens: the project, or the chat's own folder. */
  folder: string;
  transcript: Transcript;
  /** The same from turn to turn, so that provider caches hit. */
  instructions: string;
  /** The user's choice of model, if they made one. */
  model: string | undefined;
  toolbox: Toolbox;
  toolContext: ToolContext;
  signal: AbortSignal;
  /** Time spent on the turn so far, without its waits for the user. */
  workedMs(): number;
  /** Appends messages that arrived during the turn. Call it between steps, when every tool call has its result. */
  takeNewMessages(): Promise<void>;
  /** Called each time the current step's text grows. Reading it costs a pass over all of it, so that is left to the caller. */
  onText(readTextSoFar: () => string): void;
}

export interface TurnResult {
  /** Markdown, never empty. */
  text: string;
  model: string;
  /** Summed over the turn's steps. */
  usage?: Usage;
}
