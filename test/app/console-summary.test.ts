import { expect, test } from 'vitest';
import { summaryFinder } from '../../src/app/console/summary.ts';
import type { Positioned } from '../../src/store/transcript.ts';

const said = (at: number) => ({ type: 'user', at, inboxId: at, text: 'Hi' }) as const;
const summary = (text: string) => ({ type: 'summary', at: 1, text, keepFrom: 0 }) as const;

function longSession() {
  const entries: Positioned['entry'][] = Array.from({ length: 1000 }, (_, at) => said(at));
  const reads = { count: 0 };
  const find = summaryFinder({
    async *backwards() {
      for (const [position, entry] of [...entries.entries()].reverse()) {
        reads.count++;
        yield { position, entry };
      }
    },
  });
  return { entries, reads, find };
}

test('a session without a summary is read through only once', async () => {
  const { entries, reads, find } = longSession();
  expect(await find('a')).toBeUndefined();
  entries.push(said(1000));
  reads.count = 0;
  expect(await find('a')).toBeUndefined();
  expect(reads.count).toBe(2);
});

test('a summary is found in place of a recalled turn, and stays found', async () => {
  const { entries, find } = longSession();
  await find('a');
  entries.splice(-2, 2, summary('Cats'), said(2000));
  expect(await find('a')).toEqual({ at: 1, text: 'Cats' });
  entries.push(said(2001));
  expect(await find('a')).toEqual({ at: 1, text: 'Cats' });
});
