import { randomInt } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildWindowProgram } from '../support/window-process-build.ts';
import { measureInEditor } from './editor.ts';
import { measureExtras } from './extras.ts';
import { measureChannels } from './features/channels.ts';
import { measureProfiles } from './features/profiles.ts';
import { measureTools } from './features/tools.ts';
import { timed } from './figures.ts';
import { compareWithPeers } from './peers/compare.ts';
import type { Run } from './section.ts';
import { measureViews } from './views.ts';

const SECTIONS: Record<string, (run: Run) => Promise<void>> = {
  peers: compareWithPeers,
  editor: measureInEditor,
  profiles: measureProfiles,
  views: measureViews,
  tools: measureTools,
  channels: measureChannels,
  extras: measureExtras,
};

const { values } = parseArgs({ options: { only: { type: 'string' }, seed: { type: 'string' } } });
const names = values.only?.split(',') ?? Object.keys(SECTIONS);
const seed = Number(values.seed ?? randomInt(2 ** 31));
if (!names.every((name) => Object.hasOwn(SECTIONS, name)) || !Number.isInteger(seed)) {
  console.error(`Usage: npm run bench -- [--only ${Object.keys(SECTIONS).join(',')}] [--seed INTEGER]`);
  process.exit(2);
}
if (process.platform !== 'linux') {
  console.error('The benchmark reads memory and processor time from /proc, so it needs Linux or WSL.');
  process.exit(2);
}

const root = realpathSync(mkdtempSync(join(tmpdir(), 'wechat-bridge-bench-')));
process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));
process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const machine = `${cpus().length} × ${cpus()[0]!.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
console.log(`# Benchmark\n\nMedians. Seed ${seed}. ${machine}.`);

const program = await buildWindowProgram(join(root, 'bundle'));
for (const name of names) {
  const folder = join(root, name);
  mkdirSync(folder);
  console.error(
    `\n${name} took ${Math.round((await timed(() => SECTIONS[name]!({ folder, program, seed }))) / 1000)} s`,
  );
}
