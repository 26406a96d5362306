import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execaNode } from 'execa';
import { expect, it, onTestFinished } from 'vitest';

const BUNDLER = new URL('../../scripts/build/bundle.ts', import.meta.url);

const PROJECT = {
  'package.json': '{ "type": "module" }',
  'build.js': `await (await import(${JSON.stringify(BUNDLER)})).bundle(process.cwd(), 'dist');`,
  'src/extension.ts': `
    const silk = await import('silk-wasm');
    const { duration } = await silk.encode(new Uint8Array(48_000), 24_000);
    const { ask } = await import('./deep/ask.ts');
    console.log(duration, typeof silk.default.encode, await ask());`,
  'src/deep/ask.ts': `
    import { once } from 'node:events';
    import { Worker } from 'node:worker_threads';
    export const ask = async () => (await once(new Worker(new URL('./sql.worker.ts', import.meta.url)), 'message'))[0];`,
  'src/deep/sql.worker.ts': `
    import { parentPort } from 'node:worker_threads';
    import init from 'sql.js';
    parentPort.postMessage(new (await init()).Database().exec('select 6 * 7')[0].values[0][0]);`,
  'webview/page/main.ts': 'import "./main.css";',
  'webview/page/main.css': 'body { margin: 0 }',
  'l10n/zh-cn/a.json': '{ "One": "一" }',
  'l10n/zh-cn/b.json': '{ "Two": "二" }',
};

it('builds a bundle whose lazy packages, workers and WebAssembly run without node_modules', async () => {
  const root = await mkdtemp(join(tmpdir(), 'bundle-'));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [path, content] of Object.entries(PROJECT)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  await symlink(join(import.meta.dirname, '../../node_modules'), join(root, 'node_modules'), 'junction');
  // In a process of its own: the build imports packages, and vitest would change their exports.
  await execaNode('build.js', { cwd: root });
  await rm(join(root, 'node_modules'));

  const { stdout } = await execaNode(join(root, 'dist/extension.js'), { env: { FORCE_COLOR: '0' } });
  expect(stdout).toBe('1000 function 42');
  const built = (path: string) => readFile(join(root, 'dist', path), 'utf8');
  expect(await built('webview/page.css')).toContain('margin:0');
  expect(JSON.parse(await built('l10n/bundle.l10n.zh-cn.json'))).toEqual({ One: '一', Two: '二' });
  expect(await built('ThirdPartyNotices.txt')).toMatch(/^sql\.js \d[^]*Permission is hereby granted/m);
});
