import { stripVTControlCharacters } from 'node:util';
import type { Language } from '../../base/language.ts';
import { redact } from '../../text/redact.ts';
import { phrases } from './phrases.ts';

const LAST_WORDS_CHARS = 300;
/** Enough to reach the message above a long stack. */
const EXAMINED_CHARS = 8000;
const STACK_LINE = /^[ \t]+at .*\r?\n/gm;

type AgentFault = keyof typeof phrases.zh.faults;

export class AgentError extends Error {
  override readonly name = 'AgentError';
  readonly fault: AgentFault;
  /** Of JSON-RPC. */
  readonly code: number | undefined;

  constructor(fault: AgentFault, detail = '', code?: number) {
    super(detail);
    this.fault = fault;
    this.code = code;
  }
}

export function faultOf(error: unknown): AgentFault | undefined {
  return error instanceof AgentError ? error.fault : undefined;
}

/** An error whose message is fit for the user: cause, cure, and the agent's own words. */
export function explained(error: unknown, agentName: string, language: Language): unknown {
  if (!(error instanceof AgentError)) return error;
  const cause = phrases[language].faults[error.fault](agentName);
  return new Error(error.message ? `${cause} (${redact(error.message)})` : cause);
}

/** A program that fails names the cause at the end of its output. */
export function lastWords(output: string): string {
  return stripVTControlCharacters(output.slice(-EXAMINED_CHARS))
    .replaceAll(STACK_LINE, '')
    .trim()
    .slice(-LAST_WORDS_CHARS)
    .toWellFormed();
}
