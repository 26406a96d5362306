import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { RecallIndex } from '../src/memory/recall-index.ts';
import { evaluate, percent, readItems } from './eval-data.ts';

const id = z.coerce.string();
const userSchema = z.object({
  memories: z.array(z.object({ id, text: z.string(), at: z.string().nullish() })),
  queries: z.array(z.object({ text: z.string(), relevant: z.array(id) })),
});

/** Dates are read as local time, so that the result is the same in every time zone. */
function localTime(written: string): number {
  return Date.parse(/^\d{4}-\d\d-\d\d$/.test(written) ? `${written}T12:00` : written.replace(/Z$/, ''));
}

function measureFile(path: string): { r5: number; r10: number } {
  const answers = readItems(path, userSchema).flatMap(({ memories, queries }) => {
    const index = new RecallIndex();
    for (const memory of memories) index.add({ ...memory, at: localTime(memory.at ?? '') });
    return queries
      .filter(({ relevant }) => relevant.length > 0)
      .map(({ text, relevant }) => ({ relevant: new Set(relevant), found: index.search(text, 10) }));
  });
  const recallAt = (count: number): number =>
    percent(
      answers,
      ({ relevant, found }) => found.slice(0, count).filter((match) => relevant.has(match.id)).length / relevant.size,
    );
  return { r5: recallAt(5), r10: recallAt(10) };
}

evaluate((root) => {
  const folder = existsSync(join(root, 'memory')) ? join(root, 'memory') : root;
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  if (files.length === 0) throw new Error(`There is no .json file in ${folder}`);
  return Object.fromEntries(files.sort().map((name) => [basename(name, '.json'), measureFile(join(folder, name))]));
});
