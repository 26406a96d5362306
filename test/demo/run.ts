// npm run demo. For a real model, set DEMO_BASE_URL, DEMO_MODEL and, if it needs one, DEMO_API_KEY.
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageExtension } from '../../scripts/build/vsix.ts';
import { findCodeCommand, openInBrowser, openOnDesktop, untilInterrupted } from '../../scripts/launch/editor.ts';
import { profileArguments, writeSettings } from '../../scripts/launch/profile.ts';
import { IlinkSimulator } from '../simulators/ilink/simulator.ts';
import { ModelSimulator } from '../simulators/model/simulator.ts';
import { servePhonePage } from './phone-page.ts';
import { writeSamples } from './samples.ts';
import { demoScript } from './scripted-model.ts';

const cleanups: (() => Promise<unknown>)[] = [];

async function startModel() {
  const { DEMO_BASE_URL: baseUrl, DEMO_MODEL: id } = process.env;
  if (baseUrl && id) return { baseUrl, id, description: `${id} at ${baseUrl}` };
  if (baseUrl || id) throw new Error('A real model needs both DEMO_BASE_URL and DEMO_MODEL.');
  const model = await ModelSimulator.start({ models: ['scripted'], keepLog: false });
  cleanups.push(() => model.close());
  model.script = demoScript;
  const description = 'scripted (for a real one, set DEMO_BASE_URL, DEMO_MODEL and DEMO_API_KEY)';
  return { baseUrl: model.baseUrl, id: 'scripted', description };
}

try {
  const model = await startModel();
  const wechat = await IlinkSimulator.start();
  cleanups.push(() => wechat.close());
  const phonePage = await servePhonePage(wechat, wechat.phone());
  cleanups.push(() => phonePage.close());

  const profile = await realpath(await mkdtemp(join(tmpdir(), 'demo-')));
  cleanups.push(() => rm(profile, { recursive: true, force: true, maxRetries: 5 }));
  const vsix = join(profile, 'wechat-bridge.vsix');
  await packageExtension(vsix);
  const workspace = await writeSamples(join(profile, 'projects'));
  await writeSettings(profile, {
    'wechat.ilink.baseUrl': wechat.baseUrl,
    'wechat.ilink.cdnBaseUrl': wechat.cdnBaseUrl,
    'wechat.providers': [{ id: 'demo', baseUrl: model.baseUrl, apiKeyEnv: 'DEMO_API_KEY', models: [{ id: model.id }] }],
    'wechat.model': `demo/${model.id}`,
  });

  const code = findCodeCommand();
  if (code) {
    await openOnDesktop(code, vsix, workspace, profileArguments(profile));
  } else {
    const server = await openInBrowser({ profile, vsix, args: ['--disable-workspace-trust'] }, workspace);
    cleanups.push(() => server.stop());
  }
  console.log(`Phone:     ${phonePage.url}\nModel:     ${model.description}`);
  console.log('\nIn the editor, press F1 and run "WeChat: Log In". Then scan on the phone page, and say hello.');
  if (code) console.log("Close the demo's editor window before you stop.");
  await untilInterrupted();
} finally {
  for (const cleanup of cleanups.reverse()) await cleanup();
}
