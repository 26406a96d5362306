import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

test('/persona switches one chat, and "default" goes back to inheriting', async () => {
  const { ask, api, model, ownerId, configure } = await startWorld();
  expect(await ask('/persona')).toMatch(/1\. 🤖 Assistant ★[^]*4\. 🐳/);
  expect(await ask('4')).toContain('Lazy Whale');
  configure({ persona: 'friend', tone: 'no emoji', 'tools.disabled': ['write_file'] });
  await ask('hello');
  expect(model.requests[0]!.system).toMatch(/lazy whale[^]*Tone: no emoji/);
  expect(model.requests[0]!.toolNames).toContain('read_file');
  expect(model.requests[0]!.toolNames).not.toContain('write_file');
  expect(await ask('/persona default')).toContain('Old Friend');
  expect(await api.personas.ofChat(ownerId)).toEqual({ own: undefined, effective: 'friend' });
  expect(await ask('/persona pirate')).toContain('no persona');
});

test('a Markdown persona applies as it is saved, and a broken one stops no message', async () => {
  const { ask, api, model } = await startWorld();
  const path = await api.personas.create('船长');
  writeFileSync(path, '\uFEFF---\r\nname： "老船长"\r\nemoji: ⚓\r\n---\r\n说话像个老船长。\r\n');
  expect(await ask('/persona 老船长')).toContain('⚓ 老船长');
  await ask('hello');
  expect(model.requests[0]!.system).toContain('说话像个老船长。');
  writeFileSync(path, '');
  expect(await ask('still there')).toContain('still there');
});

test('a LingShu module is run once, cannot write files, and is kept as Markdown', async () => {
  const { api, root, ask, model } = await startWorld();
  const module = (source: string) => {
    writeFileSync(join(root, 'persona.mjs'), source);
    return api.personas.import(join(root, 'persona.mjs'));
  };
  const whale = 'console.log("hi"); export default { id: "whale", name: "鲸", prompt: ["Sing", "low"].join(" ") };';
  expect(await module(whale)).toMatchObject({ id: 'whale-2', name: '鲸', emoji: '🙂' });
  await ask('/persona whale-2');
  await ask('hello');
  expect(model.requests[0]!.system).toContain('Sing low');

  const trace = join(root, 'trace');
  const writes = `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(trace)}, "");`;
  await expect(module(writes)).rejects.toThrow('could not be run');
  expect(existsSync(trace)).toBe(false);
  await expect(module('export default { id: "a", prompt: "a".repeat(7e4) };')).rejects.toThrow('over 64 kB');
  await expect(module('export default { id: "a" };')).rejects.toThrow('needs an id and a prompt');
});
