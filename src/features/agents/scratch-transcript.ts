import type { Transcript, UserEntry } from '../../store/transcript.ts';

/** A transcript that begins with one message and is never stored. */
export function scratchTranscript(message: UserEntry): Transcript {
  const recent: Transcript['recent'][number][] = [{ position: 0, entry: message }];
  return {
    summary: undefined,
    recent,
    append(entry) {
      if (entry.type !== 'summary') recent.push({ position: recent.length, entry });
    },
    discardFrom: (position) => void recent.splice(position),
    synced: async () => {},
    close: async () => {},
  };
}
