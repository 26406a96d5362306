import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonSchemaOf } from '../../scripts/manifest-build.ts';
import { declarations } from '../../src/settings/declarations.ts';
import { titleOf } from '../../webview/console/settings/titles.ts';

const root = join(import.meta.dirname, '../..');
const readAll = (pattern: string) =>
  globSync(pattern, { cwd: root }).map((path) => readFileSync(join(root, path), 'utf8'));
const placeholders = (text: string) => (text.match(/\{\d+\}/g) ?? []).toSorted();

const calls = readAll('src/**/*.ts').flatMap((source) => [
  ...source.matchAll(/l10n\.t\(\s*(?:(['"])((?:\\.|(?!\1).)*)\1\s*[,)])?/g),
]);
const used = new Set(calls.map((call) => call[2]?.replace(/\\(['"\\])/g, '$1')));
const translations = readAll('l10n/zh-cn/*.json').flatMap((json) => Object.entries<string>(JSON.parse(json)));
const translated = new Set(translations.map(([english]) => english));

test('every string of the editor is a literal with a Chinese translation', () => {
  expect(used.size).toBeGreaterThan(0);
  expect([...used].filter((english) => english === undefined || !translated.has(english))).toEqual([]);
});

test('no translation is left over', () => {
  expect([...translated].filter((english) => !used.has(english))).toEqual([]);
});

test('two features never translate a string differently, since their files are merged', () => {
  const merged = new Map(translations);
  expect(translations.filter(([english, chinese]) => merged.get(english) !== chinese)).toEqual([]);
});

test('a translation keeps its placeholders', () => {
  for (const [english, chinese] of translations) expect(placeholders(chinese)).toEqual(placeholders(english));
});

function propertyNames(schema: unknown): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const { properties = {} } = schema as { properties?: object };
  return [...Object.keys(properties), ...Object.values(schema).flatMap(propertyNames)];
}

test('the console has a Chinese title for every setting and each of its properties', () => {
  const names = Object.entries(declarations).flatMap(([key, setting]) => [
    ...key.split('.'),
    ...propertyNames(jsonSchemaOf(setting)),
  ]);
  expect(names).toEqual(expect.arrayContaining(['maxChars', 'timeZone']));
  expect(names.filter((name) => titleOf(name).zh === name)).toEqual([]);
});
