import { equal, ok } from 'node:assert/strict';
import { DAY_MS } from '../../../src/base/clock.ts';
import { timed } from '../figures.ts';
import { until } from '../processes.ts';
import { ROUNDS, type Scene } from './scene.ts';

const CALLS = 21;

/** What the Memories view asks for. It ends with the chat's scope in the archive. */
export async function measureMemoryActions({ api: { memory }, inputs, contactId, row }: Scene) {
  const call = (name: string, rounds: number, work: (round: number) => Promise<unknown>) =>
    row(`memories: ${name}`, rounds, (round) => timed(() => work(round)));
  const chat = { contactId, kind: 'chat', key: '' } as const;
  const { scopeId } = await memory.add(chat, { text: inputs.sentence() });
  const active = async () => (await memory.scopes()).find(({ id }) => id === scopeId)!.active;
  const before = await active();
  const ids: number[] = [];

  await call('add', CALLS, async () => ids.push((await memory.add(chat, { text: inputs.sentence() })).id));
  // These become the duplicates.
  const text = inputs.sentence();
  await call('edit', CALLS, (round) => memory.edit(ids[round]!, { text }));
  await call('pin', CALLS, (round) => memory.edit(ids[round]!, { pinned: true }));
  equal((await memory.list({ scopeId, limit: CALLS })).filter(({ pinned }) => pinned).length, CALLS);
  await call('merge duplicates', 1, async () => ok((await memory.mergeDuplicates(scopeId)) >= CALLS - 1));
  const merged = await active();
  ok(merged <= before + 1);

  for (const round of ids.keys()) ids[round] = (await memory.add(chat, { text: inputs.sentence() })).id;
  await call('forget', CALLS, (round) => memory.forget(ids[round]!));
  equal(await active(), merged);
  await call('restore', CALLS, (round) => memory.restore(ids[round]!));
  equal(await active(), merged + CALLS);
  await memory.add(chat, { text: inputs.sentence(), importance: 0.1 });
  await call('preview forgetting', CALLS, async () =>
    ok((await memory.fading({ withinMs: 30 * DAY_MS, limit: 200 })).length),
  );
  await call('rebuild a profile', ROUNDS, async () => ok(await memory.rebuildProfile(scopeId)));

  let json = '';
  await call('export', 1, async () => (json = await memory.export()));
  const intoProject = json.replace('"kind":"chat","key":""', '"kind":"project","key":"imported"');
  await call('import as many again', 1, async () => ok((await memory.import(intoProject)).added >= merged));
  await call('clear the scope', 1, () => memory.clear(scopeId));
  equal(await active(), 0);
}

export async function measureEmbeddings({ stage, api, contactId, configure, row }: Scene) {
  const { media } = stage.model;
  const byWords = media.embed;
  // Only an embedding can join these two.
  media.embed = (text) => byWords(/Volvo|automobile/.test(text) ? 'car' : text);
  await api.memory.add({ contactId, kind: 'chat', key: '' }, { text: 'Drives a Volvo' });
  const isFound = async () =>
    (await api.memory.search({ contactId, text: 'automobile' })).some(({ text }) => text.includes('Volvo'));

  await row('embeddings, cold: setting to the first match by meaning', 1, () =>
    timed(async () => {
      await configure({ embeddingModel: 'sim/embedding' });
      await until('the memories have vectors', isFound);
    }),
  );
  await row('message to model request, with embeddings', ROUNDS, async () => {
    const { toModel } = await stage.chat('automobile');
    ok(stage.turns[0]!.lastUserText.includes('Volvo'), 'The message found no memory by its meaning.');
    return toModel;
  });
  await configure({ embeddingModel: '' });
}
