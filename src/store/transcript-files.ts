import { mkdirSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { AppendFile } from './append-file.ts';
import { diskError, PRIVATE_FOLDER } from './disk.ts';
import { type Line, linesBackwards } from './lines-backwards.ts';
import { overwriteLines } from './overwrite.ts';
import type { Entry, Positioned, SummaryEntry, Transcript, Transcripts } from './transcript.ts';

type Recent = Positioned<Exclude<Entry, SummaryEntry>>;

/** One JSON Lines file a session. A line that a crash cut short stays in the file, and readers pass over it. */
export function openTranscripts(folder: string): Transcripts {
  const pathOf = (sessionId: string): string => {
    if (!/^[\w-]{1,128}$/.test(sessionId)) throw new Error(`Not a session id: ${sessionId}`);
    return join(folder, `${sessionId}.jsonl`);
  };
  return {
    async open(sessionId) {
      const path = pathOf(sessionId);
      try {
        mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
        return await openTranscript(path);
      } catch (error) {
        throw diskError(path, error);
      }
    },
    async *backwards(sessionId, position = Infinity) {
      const path = pathOf(sessionId);
      for await (const line of linesBackwards(path, Math.min(position, sizeOf(path)))) {
        const entry = parseEntry(line);
        if (entry) yield { position: line.position, entry };
      }
    },
    async shorten(sessionId, change) {
      const path = pathOf(sessionId);
      async function* changes(): AsyncGenerator<Line & { next: string }> {
        for await (const line of linesBackwards(path, sizeOf(path))) {
          const entry = parseEntry(line);
          const next = entry && change(entry);
          if (next) yield { ...line, next: JSON.stringify(next) };
        }
      }
      await overwriteLines(path, changes());
    },
    delete: async (sessionId) => rm(pathOf(sessionId), { force: true }),
  };
}

async function openTranscript(path: string): Promise<Transcript> {
  let { summary, recent, endsMidLine } = await readRecent(path);
  const file = new AppendFile(path);
  return {
    get summary() {
      return summary;
    },
    get recent() {
      return recent;
    },
    append(entry) {
      const lineBreak = endsMidLine ? '\n' : '';
      const position = file.size + lineBreak.length;
      file.append(Buffer.from(`${lineBreak}${JSON.stringify(entry)}\n`));
      endsMidLine = false;
      if (entry.type === 'summary') {
        summary = entry;
        recent = recent.filter((each) => each.position >= entry.keepFrom);
      } else {
        recent.push({ position, entry });
      }
    },
    discardFrom(position) {
      file.truncate(position);
      recent = recent.filter((each) => each.position < position);
    },
    synced: () => file.synced(),
    close: () => file.close(),
  };
}

async function readRecent(path: string): Promise<{ summary?: SummaryEntry; recent: Recent[]; endsMidLine: boolean }> {
  const recent: Recent[] = [];
  let summary: SummaryEntry | undefined;
  let endsMidLine: boolean | undefined;
  for await (const line of linesBackwards(path, sizeOf(path))) {
    endsMidLine ??= line.text !== '';
    if (summary && line.position < summary.keepFrom) break;
    const entry = parseEntry(line);
    if (entry?.type === 'summary') summary ??= entry;
    else if (entry) recent.push({ position: line.position, entry });
  }
  return { summary, recent: recent.reverse(), endsMidLine: endsMidLine ?? false };
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function parseEntry({ text }: Line): Entry | undefined {
  if (text === '') return undefined;
  try {
    // Trimming drops the BOM that an editor may have added.
    const value: unknown = JSON.parse(text.trim());
    return typeof value === 'object' && value !== null && 'type' in value ? (value as Entry) : undefined;
  } catch {
    return undefined;
  }
}
