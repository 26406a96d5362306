import { execa } from 'execa';
import { expect, test } from 'vitest';

async function sdksLoadedBy(path: string) {
  const script = `
    import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => (console.log(name), next(name, context)) });
    await import(${JSON.stringify(new URL(`../../../src/${path}`, import.meta.url))});`;
  const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', script]);
  return [...new Set(stdout.match(/^@\w+protocol/gm))].sort();
}

test('the SDKs load with the first external turn, and not with the bridge', async () => {
  expect(await sdksLoadedBy('windows/join-bridge.ts')).toEqual([]);
  expect(await sdksLoadedBy('agents/acp/external-turn.ts')).toEqual(['@agentclientprotocol', '@modelcontextprotocol']);
});
