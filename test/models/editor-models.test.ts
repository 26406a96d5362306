import { expect, test, vi } from 'vitest';
import type { EditorModels } from '../../src/models/editor-models.ts';
import { STALL_MS } from '../../src/models/stall-watch.ts';
import { assistant, call, picture, result, setUp, user } from './support.ts';

async function withEditor(answer: EditorModels['complete']) {
  const complete = vi.fn(answer);
  const list = async () => [{ id: 'copilot/one', vision: true, contextWindow: 64_000 }];
  const values = { model: 'vscode/copilot/one', fallbackModels: ['sim/chat'] };
  return { complete, ...(await setUp(values, { editorModels: { list, complete } })) };
}

test("the editor's models are listed, and get the history as parts", async () => {
  const { ask, models, complete } = await withEditor(async (_, onText) => {
    for (const piece of ['Re', '', 'ading']) onText(piece);
    return { kind: 'answered', toolCalls: [{ id: 'b', name: 'read_file', input: { path: 'a.ts' } }] };
  });
  const reply = await ask({ history: [user('look', { files: [picture()] }), assistant('', [call('a')]), result('a')] });
  expect(reply).toEqual({ text: 'Reading', toolCalls: [call('b')], model: 'vscode/copilot/one' });
  const { modelId, messages } = complete.mock.calls[0]![0];
  expect(modelId).toBe('copilot/one');
  expect(messages.map(({ parts }) => parts.map(({ type }) => type).join())).toEqual([
    'text',
    'text,image',
    'tool-call',
    'tool-result',
  ]);
  expect(models.route().contextWindow).toBe(64_000);
  expect(await models.list()).toContainEqual({
    ref: 'vscode/copilot/one',
    provider: 'vscode',
    id: 'copilot/one',
    vision: true,
  });
});

test("missing consent is the user's to mend", async () => {
  const { ask } = await withEditor(async () => ({ kind: 'failed', reason: 'no-permission', message: 'No' }));
  await expect(ask()).rejects.toMatchObject({ fault: 'no-consent' });
});

test('a used-up quota fails over', async () => {
  const { ask } = await withEditor(async () => ({ kind: 'failed', reason: 'blocked', message: 'Quota' }));
  expect(await ask()).toMatchObject({ model: 'sim/chat' });
});

test('a model that hangs and ignores cancellation fails over', async () => {
  const { ask, clock, complete } = await withEditor(() => new Promise(() => {}));
  const reply = ask();
  await expect.poll(() => complete.mock.calls).toHaveLength(1);
  await clock.advance(STALL_MS);
  expect(await reply).toMatchObject({ model: 'sim/chat' });
});
