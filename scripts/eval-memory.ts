import { mkdtempDisposableSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { type Clock, systemClock } from '../src/base/clock.ts';
import { fromDraft } from '../src/memory/facts.ts';
import { Memories } from '../src/memory/memories.ts';
import { Recall } from '../src/memory/recall.ts';
import { migrations } from '../src/store/migrations.ts';
import { openStore } from '../src/store/open.ts';
import type { Store } from '../src/store/store.ts';
import { evaluate, percent, readItems } from './eval-data.ts';

const id = z.coerce.string();
const userSchema = z.object({
  memories: z.array(z.object({ id, text: z.string(), at: z.string().nullish() })),
  queries: z.array(z.object({ text: z.string(), relevant: z.array(id) })),
});

interface Answer {
  relevant: Set<string | undefined>;
  found: (string | undefined)[];
}

/** Dates are read as local time, so that the result is the same in every time zone. */
function localTime(written: string): number {
  return Date.parse(/^\d{4}-\d\d-\d\d$/.test(written) ? `${written}T12:00` : written.replace(/Z$/, '')) || 0;
}

/** Stores a user's memories and searches them as the bridge does, at the time of the latest. */
async function answersOf(store: Store, user: z.output<typeof userSchema>, contactId: string): Promise<Answer[]> {
  const facts = user.memories.map(({ text, at }) => fromDraft({ text }, 'extracted', localTime(at ?? '')));
  const now = facts.reduce((latest, { createdAt }) => Math.max(latest, createdAt), 0);
  const clock: Clock = { ...systemClock, now: () => now };
  const memories = new Memories({ store, clock });
  const recall = new Recall({ store, memories, clock, closing: new AbortController().signal });
  const viewpoint = { contactId, speakerId: contactId };
  const scopeId = memories.scopes.ensureFor(viewpoint, 'speaker');
  const labels = new Map(
    store.commit(() => facts.map((fact, position) => [memories.insert(scopeId, fact), user.memories[position]?.id])),
  );
  const answers: Answer[] = [];
  for (const { text, relevant } of user.queries.filter((query) => query.relevant.length > 0)) {
    const matches = await recall.search(viewpoint, text);
    answers.push({ relevant: new Set(relevant), found: matches.map(({ memory }) => labels.get(memory.id)) });
  }
  return answers;
}

async function measureFile(store: Store, path: string): Promise<{ r5: number; r10: number }> {
  const answers: Answer[] = [];
  for (const [position, user] of readItems(path, userSchema).entries()) {
    answers.push(...(await answersOf(store, user, `${path}:${position}`)));
  }
  const recallAt = (count: number): number =>
    percent(
      answers,
      ({ relevant, found }) => found.slice(0, count).filter((label) => relevant.has(label)).length / relevant.size,
    );
  return { r5: recallAt(5), r10: recallAt(10) };
}

await evaluate('memory', async (folder) => {
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  if (files.length === 0) throw new Error(`There is no .json file in ${folder}`);
  const log = { debug() {}, info() {}, warn: console.error, error: console.error };
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'eval-memory-'));
  const store = await openStore({ folder: scratch.path, migrations, log, onProblem: console.error });
  try {
    const results: Record<string, object> = {};
    for (const name of files.sort()) results[basename(name, '.json')] = await measureFile(store, join(folder, name));
    return results;
  } finally {
    await store.close();
  }
});
