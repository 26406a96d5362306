import { systemClock, type Clock } from '../../base/clock.ts';
import type { ModelRoute } from '../../models/model.ts';
import { historyTokens, textTokens } from '../../models/tokens.ts';
import type { Transcript } from '../../store/transcript.ts';
import { historyOf, isFinalAnswer, type History } from './steps.ts';
import { mergeIntoSummary } from './summary.ts';

/** Messages of the user, the model and the tools that stay word for word. */
const KEPT_MESSAGES = 14;
/** The rest of the window is for the instructions, the tools and the next turn. */
const WINDOW_SHARE = 0.7;
/** When the kept messages alone are near the threshold, a summary after every turn would cost much and free little. */
const MIN_MERGED_SHARE = 0.1;

export interface SummaryOptions {
  model: ModelRoute;
  signal: AbortSignal;
  clock?: Clock;
}

export type Compaction =
  | { kind: 'compacted'; mergedMessages: number }
  | { kind: 'nothing-to-merge' }
  /** Nothing has changed. A stopped compaction ends here too. */
  | { kind: 'failed'; error: unknown };

export function needsCompaction(transcript: Transcript, thresholdTokens: number, contextWindow?: number): boolean {
  const history = historyOf(transcript);
  const limit = Math.min(thresholdTokens, (contextWindow ?? Infinity) * WINDOW_SHARE);
  if (textTokens(transcript.summary?.text) + historyTokens(history) < limit) return false;
  return historyTokens(history.slice(0, findCut(history, KEPT_MESSAGES))) >= limit * MIN_MERGED_SHARE;
}

/** Appends a summary of all but the latest turns. It never throws, and a turn may go on appending meanwhile. */
export async function compact(
  transcript: Transcript,
  { model, signal, clock = systemClock }: SummaryOptions,
  keptMessages = KEPT_MESSAGES,
): Promise<Compaction> {
  const history = historyOf(transcript);
  const merged = history.slice(0, findCut(history, keptMessages));
  const keepFrom = transcript.recent[merged.length]?.position;
  if (!merged.length || keepFrom === undefined) return { kind: 'nothing-to-merge' };
  try {
    const text = await mergeIntoSummary(transcript.summary?.text, merged, { model, signal, now: clock.now() });
    signal.throwIfAborted();
    const overtaken = (transcript.summary?.keepFrom ?? 0) >= keepFrom;
    if (!overtaken) transcript.append({ type: 'summary', at: clock.now(), text, keepFrom });
    return { kind: 'compacted', mergedMessages: merged.filter(isMessage).length };
  } catch (error) {
    return { kind: 'failed', error };
  }
}

/** The whole session in a few words, for an agent that takes it over. Nothing is stored. Throws when the model fails. */
export function summarize(
  transcript: Transcript,
  { model, signal, clock = systemClock }: SummaryOptions,
): Promise<string> {
  return mergeIntoSummary(transcript.summary?.text, historyOf(transcript), { model, signal, now: clock.now() });
}

/** The start of the latest turn that leaves enough messages after it. A turn starts where the one before was answered. */
function findCut(history: History, keptMessages: number): number {
  let kept = 0;
  const cut = history.findLastIndex((entry, index) => {
    if (isMessage(entry)) kept++;
    return kept >= keptMessages && entry.type === 'user' && isFinalAnswer(history[index - 1]);
  });
  return Math.max(cut, 0);
}

function isMessage({ type }: History[number]): boolean {
  return type !== 'tool-start';
}
