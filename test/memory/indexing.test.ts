import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../src/base/clock.ts';
import { fromDraft } from '../../src/memory/facts.ts';
import { fillIndex } from '../../src/memory/indexing.ts';
import { Memories } from '../../src/memory/memories.ts';
import { RecallIndex } from '../../src/memory/recall-index.ts';
import { migrations } from '../../src/store/migrations.ts';
import { openStore } from '../../src/store/open.ts';
import { recordingLog, tempFolder } from '../support/basics.ts';

test('an index takes the pinned and the important first, then the newest, and ends with all in use', async () => {
  const store = await openStore({
    folder: tempFolder(),
    migrations,
    log: recordingLog(),
    onProblem: expect.unreachable,
  });
  onTestFinished(() => store.close());
  const memories = new Memories({ store, clock: systemClock });
  const scopeId = memories.scopes.ensure({ contactId: 'a', kind: 'chat', key: '' });
  const drafts = [
    { text: 'Minor', importance: 0.1, pinned: true },
    { text: 'Vital', importance: 0.95, tags: ['mango'] },
    ...Array.from({ length: 1498 }, (_, number) => ({
      text: `Note ${number} `.repeat((number % 20) + 1),
      importance: 0.5,
    })),
  ];
  store.commit(() => drafts.forEach((draft) => memories.insert(scopeId, fromDraft(draft, 'told', 0))));

  const index = new RecallIndex();
  const filled = fillIndex(index, { store, closing: new AbortController().signal }, scopeId);
  expect([1, 2, 1500, 3].map((id) => index.has(id))).toEqual([true, true, true, false]);
  memories.archive([memories.get(4)], 'forgotten');
  await filled;
  expect(drafts.map((_, position) => position + 1).filter((id) => !index.has(id))).toEqual([4]);
  expect(index.search('mango', 5)).toMatchObject([{ id: 2 }]);
});
