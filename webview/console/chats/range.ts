const STEP_MESSAGES = 50;

/** No more than this many are ever on the page, so that a session of any length costs the same. */
const MAX_MESSAGES = 4 * STEP_MESSAGES;

/** The `count` messages before the last of `ends`; with no end, the newest. The other ends are the way back. */
export interface Range {
  ends: number[];
  count: number;
}

export const LATEST: Range = { ends: [], count: STEP_MESSAGES };

/** `positions` are those of the messages on the page. */
export function earlier({ ends, count }: Range, positions: number[]): Range {
  const end = positions[MAX_MESSAGES - STEP_MESSAGES];
  if (count < MAX_MESSAGES || end === undefined) return { ends, count: Math.min(MAX_MESSAGES, count + STEP_MESSAGES) };
  return { ends: end === ends.at(-1) ? ends : [...ends, end], count };
}

export function later({ ends, count }: Range): Range {
  return { ends: ends.slice(0, -1), count };
}
