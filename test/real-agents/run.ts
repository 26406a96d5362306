// npm run test:agents -- [agent ...]
import { join } from 'node:path';
import { execa } from 'execa';
import { install, realAgents } from './real-agents.ts';

const known = realAgents.map(({ id }) => id);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((id) => !known.includes(id));
if (unknown) throw new Error(`There is no agent "${unknown}". Choose from: ${known.join(', ')}.`);

for (const agent of realAgents.filter(({ id }) => wanted.includes(id))) await install(agent);
const { exitCode = 1 } = await execa('vitest', ['run', '--config', join(import.meta.dirname, 'vitest.config.ts')], {
  env: { REAL_AGENTS: wanted.join() },
  preferLocal: true,
  stdio: 'inherit',
  reject: false,
});
process.exitCode = exitCode;
