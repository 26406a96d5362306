import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startToolWorld } from './plugins-support.ts';

const approve = { approve: true };
const plugin = (id: string, tools: Record<string, string>, manifest = {}) => ({
  [`${id}/plugin.json`]: JSON.stringify(manifest),
  [`${id}/index.mjs`]: `let calls = 0;
    export default { async setup(ctx) { return { tools: [${Object.entries(tools)
      .map(([name, body]) => `{ name: '${name}', description: 'd', async run(args, runtime) { ${body} } }`)
      .join()}] } } }`,
});

test('a new plugin works at once, asks first, and reloads when saved', async () => {
  const { api, use, becomes } = await startToolWorld();
  const entry = await api.plugins.create('my-tools');
  await becomes('my-tools', { state: 'ready', tools: ['my_tools_greet'] });
  expect(await use('my_tools_greet', { name: 'Li' }, approve)).toBe('{"success":true,"text":"Hello, Li!"}');
  await expect(api.plugins.create('my-tools')).rejects.toThrow('exists already');
  await expect(api.plugins.create('../up')).rejects.toThrow('lower-case letters');

  const code = readFileSync(entry, 'utf8');
  writeFileSync(entry, 'export function setup( {');
  await becomes('my-tools', { state: 'failed', failure: expect.stringContaining('Unexpected') });
  writeFileSync(entry, code.replace('my_tools_greet', 'wave'));
  await becomes('my-tools', { state: 'ready', failure: undefined, tools: ['wave'] });
});

test("a plugin in LingShu's format gets its context, and its pictures reach the phone", async () => {
  const { api, use, becomes, write, phone, model } = await startToolWorld({ settings: { imageModel: 'sim/image' } });
  const body = `const { path } = await ctx.ai.generateImage('a cat');
    await ctx.wechat.sendText(runtime.talker, 'Drawing for ' + ctx.config.city);
    return { images: [{ file: path }, 'missing.png'], first: ctx.config[0].key, kind: runtime.kind, long: 'x'.repeat(9000) }`;
  const chat = `return ctx.ai.chat([{ role: 'system', content: 'Be brief' }, { role: 'user', content: 'ping' }], { providerId: 'gone' })`;
  write(plugin('folder', { paint: body, chat }, { id: 'art', config: [{ key: 'city', default: '杭州' }] }));
  await api.plugins.setEnabled('art', true);
  await becomes('art', { state: 'ready' });
  expect(await use('paint', {}, approve)).toMatch(
    /"first":"city","kind":"private","long":"x+ \[cut]\n\[A picture was sent to the chat\.]$/,
  );
  await phone.sees('Drawing for 杭州');
  expect((await phone.sees(({ kind }) => kind === 'image')).bytes).toEqual(model.media.image);

  await api.projects.setMode('daily', 'full-auto');
  model.reply(
    { toolCalls: [{ name: 'chat' }] },
    ({ system }) => `pong to ${system}`,
    ({ toolResults }) => toolResults[0]!.text,
  );
  phone.send('chat');
  await phone.sees('{"content":"pong to Be brief"}');
});

test('a plugin that throws, hangs or quits fails alone and comes back', async () => {
  const { api, use, becomes, write, configure } = await startToolWorld();
  write(
    plugin('wild', {
      boom: 'throw new Error("no luck")',
      spin: 'for (;;);',
      quit: 'process.exit(3)',
      fine: 'return 1',
    }),
  );
  await api.projects.setMode('daily', 'full-auto');
  await api.plugins.setEnabled('wild', true);
  await becomes('wild', { state: 'ready' });
  expect(await use('boom')).toBe('no luck');
  configure({ 'plugins.timeoutSeconds': 1 });
  expect(await use('spin')).toContain('No answer in 1 s');
  await becomes('wild', { state: 'failed', failure: expect.stringContaining('spin was ended') });
  configure({ 'plugins.timeoutSeconds': 60 });
  expect(await use('quit')).toContain('quit with code 3');
  expect(await use('fine')).toBe('1');
  await becomes('wild', { state: 'ready', failure: undefined });
});

test('a plugin that never finishes starting does not hold up a message', async () => {
  const { api, write, view, toolNames } = await startToolWorld();
  write({ 'stuck/plugin.json': '{}', 'stuck/index.mjs': 'for (;;);' });
  await api.plugins.setEnabled('stuck', true);
  expect(await toolNames()).toContain('read_file');
  expect((await view('stuck'))?.state).toBe('starting');
});

test('each reason for not running is shown', async () => {
  const { write, configure, becomes, folders, toolNames, root } = await startToolWorld({ projects: { shop: {} } });
  write({ 'broken/plugin.json': '{ "id": ', 'empty/plugin.json': '\uFEFF{}\r\n', 'empty/index.mjs': '' });
  write(plugin('twin', { read_file: 'return 1' }));
  write(plugin('cloned', { cloned: 'return 1' }), folders.shop);
  write({ ...plugin('extra', { extra: 'return 1' }), ...plugin('twin', { loser: 'return 1' }) }, join(root, 'more'));
  configure({
    'plugins.folders': [folders.shop, join(root, 'more')],
    'plugins.enabled': ['broken', 'empty', 'typo', 'cloned', 'twin', 'extra'],
  });
  const reasons = {
    broken: 'plugin.json cannot be read',
    empty: 'no setup',
    typo: 'No plugin.json',
    cloned: 'open project',
  };
  for (const [id, reason] of Object.entries(reasons))
    await becomes(id, { state: 'failed', failure: expect.stringContaining(reason) });
  await becomes('twin', { state: 'ready' });
  await becomes('extra', { state: 'ready' });
  expect((await toolNames()).filter((name) => /read_file|cloned|extra|loser/.test(name))).toEqual([
    'read_file',
    'extra',
  ]);
  await becomes('twin', { failure: expect.stringContaining('name is taken') });
});

test('a plugin is enabled per chat, and a guest reaches only granted tools and its own chat', async () => {
  const world = await startToolWorld();
  const { api, use, write, becomes, toolNames, phone, configure } = world;
  const { guest, id } = await world.admitGuest();
  const picture = join(world.root, 'private.png');
  writeFileSync(picture, world.model.media.image);
  write(
    plugin('post', {
      tell: 'await ctx.wechat.sendText(args.to, "psst")',
      look: 'return { calls: ++calls, chats: (await ctx.wechat.getSessions()).length, path: args.path }',
    }),
  );
  await api.plugins.setEnabled('post', true, id);
  await becomes('post', { state: 'ready' });
  expect(await toolNames()).not.toContain('tell');
  expect(await toolNames(guest)).not.toContain('tell');

  configure({ 'tools.guestTools': ['tell', 'look'] });
  await api.plugins.setEnabled('post', true, world.ownerId);
  expect(await use('look', {}, approve)).toBe('{"calls":1,"chats":2}');
  expect(await use('look', { path: picture }, { from: guest })).toMatch(
    /^{"calls":1,"chats":1,.*\n\[A picture was not sent/,
  );
  expect(await use('tell', { to: phone.userId }, { from: guest })).toContain('cannot send to that chat');
  await use('tell', { to: guest.userId }, { from: guest });
  await guest.sees('psst');
  expect(phone.texts).not.toContain('psst');
});

test("a plugin's maxTokens and temperature reach the model, unless it refuses them", async () => {
  const { api, becomes, write, phone, model } = await startToolWorld();
  const chat = `return ctx.ai.chat([{ role: 'user', content: 'ping' }], { maxTokens: 50, temperature: 0 })`;
  write(plugin('asker', { chat }));
  await api.plugins.setEnabled('asker', true);
  await becomes('asker', { state: 'ready' });
  const refusal = { error: { status: 400, message: 'Unsupported parameter: temperature' } };
  model.reply({ toolCalls: [{ name: 'chat' }] }, refusal, 'pong', ({ toolResults }) => toolResults[0]!.text);
  phone.send('go');
  await phone.sees('Approval needed');
  phone.send('yes');
  await phone.sees('pong');
  expect(model.requests[1]!.body).toMatchObject({ max_tokens: 50, temperature: 0 });
  expect(model.requests[2]!.body).not.toHaveProperty('temperature');
});
