// npm run test:editor -- [--only suite|e2e] [--download] [part of an e2e file's name]
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { packageExtension } from '../../scripts/build/vsix.ts';
import { findDesktopVsCode } from '../../scripts/launch/programs.ts';
import { runInCodeServer, runOnDesktop, stageSuite } from './support/in-host.ts';

const { values, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, download: { type: 'boolean' } },
});
if (values.only && !['suite', 'e2e'].includes(values.only)) throw new Error('--only takes suite or e2e.');

async function runSuite(scratch: string) {
  const suite = await stageSuite(scratch);
  const installed = findDesktopVsCode();
  if (values.download) await runOnDesktop(suite, undefined);
  else if (installed) await runOnDesktop(suite, installed);
  else await runInCodeServer(suite);
  console.log('The suite passed in the extension host.');
}

async function runEndToEnd(scratch: string) {
  if (process.platform === 'win32') return console.log('Skipped the browser tests: code-server has no Windows build.');
  const vsix = process.env.WECHAT_BRIDGE_VSIX ?? join(scratch, 'wechat-bridge.vsix');
  if (!process.env.WECHAT_BRIDGE_VSIX) await packageExtension(vsix);
  const config = join(import.meta.dirname, 'support', 'vitest.config.ts');
  const env = { WECHAT_BRIDGE_VSIX: vsix };
  await execa('vitest', ['run', '--config', config, ...filters], { env, preferLocal: true, stdio: 'inherit' });
}

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'editor-')));
try {
  if (values.only !== 'e2e' && filters.length === 0) await runSuite(scratch);
  if (values.only !== 'suite') await runEndToEnd(scratch);
} finally {
  await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
}
