import { DAY_MS } from '../../../src/base/clock.ts';
import { timed } from '../figures.ts';
import { until } from '../processes.ts';
import { ROUNDS, type Scene } from './scene.ts';

const CALLS = 21;

/** What the Memories view asks for. It ends with the largest scope in the archive. */
export async function measureMemoryActions({ api: { memory }, inputs, contactId, row }: Scene) {
  const call = (name: string, rounds: number, work: (round: number) => Promise<unknown>) =>
    row(`memories: ${name}`, rounds, (round) => timed(() => work(round)));
  const ids: number[] = [];
  const own = { contactId, kind: 'speaker', key: contactId.replace('ilink:', '') } as const;

  await call('add', CALLS, async () => {
    ids.push((await memory.add({ contactId, kind: 'chat', key: '' }, { text: inputs.sentence() })).id);
  });
  await call('edit', CALLS, (round) => memory.edit(ids[round]!, { text: inputs.sentence() }));
  await call('pin', CALLS, (round) => memory.edit(ids[round]!, { pinned: true }));
  await call('forget', CALLS, (round) => memory.forget(ids[round]!));
  await call('restore', CALLS, (round) => memory.restore(ids[round]!));
  await call('preview forgetting', CALLS, () => memory.fading({ withinMs: 30 * DAY_MS, limit: 200 }));

  const speaker = await memory.add(own, { text: inputs.sentence() });
  await call('rebuild a profile', ROUNDS, () => memory.rebuildProfile(speaker.scopeId));
  const [largest] = (await memory.scopes()).toSorted((a, b) => b.active - a.active);
  await call('merge duplicates', 1, () => memory.mergeDuplicates(largest!.id));
  let json = '';
  await call('export', 1, async () => (json = await memory.export()));
  await call('import what is already there', 1, () => memory.import(json));
  await call('clear the largest scope', 1, () => memory.clear(largest!.id));
}

export async function measureEmbeddings({ stage, api, inputs, contactId, configure, row }: Scene) {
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
  await row(
    'message to model request, with embeddings',
    ROUNDS,
    async () => (await stage.chat(inputs.sentence())).toModel,
  );
  await configure({ embeddingModel: '' });
}
