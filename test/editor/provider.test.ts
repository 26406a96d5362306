import { expect, test } from 'vitest';
import { providerAt, providerOf, withModel } from '../../src/editor/models/provider.ts';
import { presets } from '../../src/models/presets.ts';

const saved = { id: 'localhost', baseUrl: 'http://localhost:1/v1', models: [{ id: 'a', vision: true }] };

test("another address never takes a saved provider's id, and so never its key", () => {
  expect(providerAt('http://localhost:2/v1', [saved]).id).toBe('localhost-2');
  expect(providerAt(saved.baseUrl, [saved])).toBe(saved);
});

test('a preset keeps the address that the user gave it', () => {
  const relayed = { ...saved, id: 'deepseek' };
  expect(
    providerOf(
      presets.find(({ id }) => id === 'deepseek')!,
      [relayed],
    ),
  ).toBe(relayed);
});

test('setting up a model keeps what is known of the saved ones', () => {
  expect(withModel(saved, 'a').models).toEqual(saved.models);
  expect(withModel(saved, 'b').models).toEqual([...saved.models, { id: 'b' }]);
});
