import { expect, onTestFinished, test } from 'vitest';
import { fromDraft } from '../../src/memory/facts.ts';
import { Memories } from '../../src/memory/memories.ts';
import { Recall } from '../../src/memory/recall.ts';
import { migrations } from '../../src/store/migrations.ts';
import { openStore } from '../../src/store/open.ts';
import { recordingLog, tempFolder } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';

test('once an index has had its time, no message waits for the rest of it', async () => {
  const store = await openStore({
    folder: tempFolder(),
    migrations,
    log: recordingLog(),
    onProblem: expect.unreachable,
  });
  onTestFinished(() => store.close());
  const clock = new TestClock({ speed: 1e-6 });
  const memories = new Memories({ store, clock });
  const scopeId = memories.scopes.ensure({ contactId: 'a', kind: 'chat', key: '' });
  const texts = ['Likes mango', ...Array.from({ length: 3000 }, (_, number) => `Note ${number}`)];
  store.commit(() => texts.forEach((text) => memories.insert(scopeId, fromDraft({ text }, 'told', 0))));
  const recall = new Recall({ store, memories, clock, closing: new AbortController().signal });
  const viewpoint = { contactId: 'a', speakerId: 'a' };
  const shown = async () => (await recall.forMessage(viewpoint, 'mango')).shown.map(({ text }) => text);

  const first = shown();
  await clock.advance(300);
  expect([await first, await shown()]).toEqual([[], []]);
  await recall.prepare(viewpoint);
  expect(await shown()).toEqual(['Likes mango']);
});
