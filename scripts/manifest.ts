// Writes what comes from the features' manifests and the settings' declarations. With --check, only compares.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildManifest } from './manifest-build.ts';
import { commandsPage } from './manifest-commands.ts';
import { settingsPage } from './manifest-docs.ts';

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const pathOf = (name: string): string => join(import.meta.dirname, '..', name);
const read = (name: string): string => (existsSync(pathOf(name)) ? readFileSync(pathOf(name), 'utf8') : '');
const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

const { fields, words } = buildManifest();
const files = {
  'package.json': json({ ...(JSON.parse(read('package.json')) as object), ...fields }),
  'package.nls.json': json(words.en),
  'package.nls.zh-cn.json': json(words.zh),
  'docs/settings.md': settingsPage(),
  'docs/commands.md': commandsPage(),
};

for (const [name, content] of Object.entries(files)) {
  if (read(name) === content) continue;
  if (check) {
    console.error(`${name} is out of date. Run "npm run manifest".`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), content);
    console.log(`Wrote ${name}`);
  }
}
