import { isDeepStrictEqual } from 'node:util';
import type { Positioned, Transcripts } from '../../store/transcript.ts';

export interface Summary {
  at: number;
  text: string;
}

/** Finds a session's latest summary. The page asks at every change, so only what was added since is read again. */
export function summaryFinder(
  transcripts: Pick<Transcripts, 'backwards'>,
): (sessionId: string) => Promise<Summary | undefined> {
  let last: { sessionId: string; newest?: Positioned; summary?: Summary } | undefined;
  return async (sessionId) => {
    const known = last?.sessionId === sessionId ? last : undefined;
    let newest: Positioned | undefined;
    let summary: Summary | undefined;
    for await (const line of transcripts.backwards(sessionId)) {
      newest ??= line;
      // The position alone would not do: a recalled turn is cut off, and other entries take its place.
      const wasRead = isDeepStrictEqual(line, known?.newest);
      if (wasRead) summary = known?.summary;
      else if (line.entry.type === 'summary') summary = { at: line.entry.at, text: line.entry.text };
      if (wasRead || summary) break;
    }
    last = { sessionId, newest, summary };
    return summary;
  };
}
