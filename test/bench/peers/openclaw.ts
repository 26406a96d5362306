import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { serveLoopback } from '../../simulators/loopback.ts';
import type { Stage } from '../stage.ts';
import { launch, type Subject } from './subject.ts';

const FOLDER = join(homedir(), '.cache', 'wechat-bridge', 'peer');
const PACKAGES = ['openclaw@2026.9.6', '@tencent-weixin/openclaw-weixin@2.4.9'];
const PROGRAM = join(FOLDER, 'node_modules', 'openclaw', 'openclaw.mjs');
const PLUGIN = join(FOLDER, 'node_modules', '@tencent-weixin', 'openclaw-weixin');

async function install() {
  console.error(`Installing ${PACKAGES.join(' and ')} into ${FOLDER}…`);
  await writeJson(join(FOLDER, 'package.json'), { private: true });
  await execa('npm', ['install', '--prefix', FOLDER, '--no-audit', '--no-fund', ...PACKAGES]);
}

async function writeJson(path: string, value: unknown) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, JSON.stringify(value));
}

async function freePort() {
  const server = await serveLoopback(() => undefined);
  await server.close();
  return Number(new URL(server.url).port);
}

/** OpenClaw with Tencent's plugin, in a home of its own. Its login host is fixed, so the account is stored for it. */
export async function openClaw({ phone, wechat, model, site }: Stage, home: string): Promise<Subject> {
  if (!existsSync(PLUGIN)) await install();
  const { token, baseUrl, userId } = phone.bind();
  const state = join(home, '.openclaw');
  await writeJson(join(state, 'openclaw-weixin', 'accounts.json'), ['b1-im-bot']);
  await writeJson(join(state, 'openclaw-weixin', 'accounts', 'b1-im-bot.json'), { token, baseUrl, userId });
  const models = [{ id: 'chat', name: 'chat', contextWindow: 128_000, maxTokens: 4096 }];
  await writeJson(join(state, 'openclaw.json'), {
    gateway: { mode: 'local', bind: 'loopback', port: await freePort(), auth: { mode: 'token', token: randomUUID() } },
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: 'off' } },
    memory: { search: { enabled: false } },
    models: {
      mode: 'replace',
      catalogRefresh: { enabled: false },
      providers: { sim: { baseUrl: model.baseUrl, apiKey: 'none', api: 'openai-completions', models } },
    },
    agents: { defaults: { model: { primary: 'sim/chat' } } },
    plugins: { load: { paths: [PLUGIN] }, entries: { 'openclaw-weixin': { enabled: true } } },
    channels: { 'openclaw-weixin': { enabled: true, cdnBaseUrl: wechat.cdnBaseUrl } },
  });
  // After a failed start it hands its diagnosis to any coding agent on the PATH, so that holds only Node.
  const PATH = join(home, 'bin');
  await mkdir(PATH);
  await symlink(process.execPath, join(PATH, 'node'));
  const env = {
    PATH,
    HOME: home,
    TMPDIR: home,
    OPENCLAW_NO_AUTO_UPDATE: '1',
    OPENCLAW_DISABLE_BONJOUR: '1',
    DO_NOT_TRACK: '1',
    // Any address that the settings above miss ends on this machine.
    NODE_USE_ENV_PROXY: '1',
    HTTP_PROXY: site.url,
    HTTPS_PROXY: site.url,
    NO_PROXY: '127.0.0.1,localhost',
  };
  return () => launch(process.execPath, [PROGRAM, 'gateway', 'run'], env);
}
