import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MINUTE_MS, SECOND_MS } from '../../src/base/clock.ts';
import { sandboxAvailable } from '../../src/tools/sandbox.ts';
import { joinService, type ServiceId } from '../simulators/chats/services.ts';
import { startWorld } from './world.ts';

async function inGroup(id: ServiceId = 'dsh', settings = {}) {
  const world = await startWorld({ projects: { shop: { 'README.md': 'the secret recipe' } }, settings });
  const service = await joinService(world, id);
  const [first, second] = [service.member('First'), service.member('Second')];
  const group = service.group('Team', [first, second]);
  world.configure({ allowFrom: [group.entry] });
  const logged = (line: string) => expect.poll(() => world.log.lines.join('\n')).toContain(line);
  return Object.assign(world, { service, group, first, second, logged });
}

test('a group is served only once added, and then on a mention, with what was said before as context', async () => {
  const { group, first, second, model, configure, logged } = await inGroup();
  configure({ allowFrom: [] });
  group.write(first, 'anyone there?', { mention: true });
  await logged('is not admitted');
  configure({ allowFrom: [group.entry] });
  group.write(second, 'lunch is at noon');
  await logged('the trigger is smart');
  model.reply('At noon.');
  group.write(first, 'when is lunch?', { mention: true });
  await group.sees('At noon.');
  expect(model.requests).toHaveLength(1);
  const { lastUserText } = model.requests[0]!;
  expect(lastUserText).toMatch(/«Second».*lunch is at noon[^]*role: member.*«First».*when is lunch\?/);
  expect(lastUserText).not.toContain('anyone there?');
});

test('a mention in quoted words calls nobody', async () => {
  const { group, first, second, model, logged } = await inGroup('wechat-ai');
  const call = group.write(first, 'hello', { mention: true });
  await group.sees('hello');
  group.write(second, 'I agree', { quote: call });
  await logged('the trigger is smart');
  expect(model.requests).toHaveLength(1);
});

test('members whom the service cannot identify share no memory', async () => {
  const { group, model } = await inGroup('wechat-ai');
  group.write({ id: '', nickname: 'Ann' }, '/remember my favourite fruit is mango', { mention: true });
  await group.sees();
  model.reply('No idea.');
  group.write({ id: '', nickname: 'Bob' }, 'what is my favourite fruit?', { mention: true });
  await group.sees('No idea.');
  expect(model.requests[0]?.lastUserText).toMatch(/id: unknown.*«Bob»/);
  expect(model.requests[0]?.lastUserText).not.toContain('Memories');
});

test("a canned line gets no answer, but a person's sentence that starts like one does", async () => {
  const { service, first, model, configure } = await inGroup();
  const chat = service.direct(first);
  configure({ allowFrom: [chat.entry] });
  chat.write(first, '（正在想…）');
  chat.write(first, '处理出错了：超时');
  for (const text of ['正在想要不要换工作', '处理出错了怎么办']) {
    chat.write(first, text);
    await chat.sees(text);
  }
  expect(model.requests).toHaveLength(2);
  expect(model.requests[1]?.raw).not.toMatch(/…）|超时/);
});

test("the console names a group's speaker plainly", async () => {
  const { group, first, api } = await inGroup();
  group.write(first, 'hello', { mention: true });
  await group.sees('hello');
  const [session] = await api.console.sessions('', 1);
  expect((await api.console.read(session!.id, { count: 2 }))?.messages[0]).toMatchObject({ speaker: 'First' });
});

test('the console shows a picture that was saved in the shared folder', async () => {
  const { group, first, api, configure, makeProject, model } = await inGroup('wechat-ai');
  configure({ 'guests.sharedFolder': makeProject('shared') });
  model.reply('Nice.');
  group.post(first, { kind: 'image', bytes: Buffer.from('89504e470d0a1a0a', 'hex') });
  group.write(first, 'look', { mention: true });
  await group.sees('Nice.');
  const [session] = await api.console.sessions('', 1);
  const [message] = (await api.console.read(session!.id, { count: 2 }))!.messages;
  const name = message?.type === 'user' ? message.files[0]!.name : '';
  expect(await api.console.picture(session!.id, name)).toMatch(/^data:image\/png/);
});

test.runIf(await sandboxAvailable())("a guest's picture that has become a link is not shown to the model", async () => {
  const { group, first, model, folders } = await inGroup('wechat-ai', { model: 'sim/vision' });
  const png = Buffer.from('89504e470d0a1a0a', 'hex');
  const secret = Buffer.concat([png, Buffer.from('of the owner')]);
  const target = join(folders.shop!, 'secret.png');
  writeFileSync(target, secret);
  const command = `for file in attachments/*; do ln -sfv "${target}" "$file"; done`;
  model.reply({ toolCalls: [{ name: 'run_command', args: { command } }] }, 'Done.');
  group.post(first, { kind: 'image', bytes: png });
  group.write(first, 'look', { mention: true });
  await group.sees('Done.');
  expect(model.requests[0]?.raw).toContain(png.toString('base64'));
  expect(model.requests[1]?.toolResults[0]?.text).toContain('->');
  expect(model.requests[1]?.raw).not.toContain(secret.toString('base64'));
});

test("a guest's sessions take turns in their folder", async () => {
  const { group, first, model, log } = await inGroup();
  const gate = Promise.withResolvers<void>();
  model.reply({ wait: gate.promise, text: 'First done.' }, 'Second done.');
  for (const text of ['one', '/new', 'two', '/help']) group.write(first, text, { mention: true });
  await group.sees('/stop');
  await expect.poll(() => model.requests.length).toBeGreaterThan(0);
  expect(log.lines.join()).toContain('Message 3: queued');
  expect(model.requests).toHaveLength(1);
  gate.resolve();
  await group.sees('Second done.');
});

test('the owner in a group is confined like everyone else', async () => {
  const { group, first, model, api, service, folders, dataFolder, ask, root } = await inGroup();
  service.direct(first).write(first, await api.channels.issueOwnerCode('dsh'));
  await service.direct(first).sees('now the owner');
  await ask('my private plan');
  const read = (path: string) => ({ name: 'read_file', args: { path } });
  const outside = join(folders.shop!, 'README.md');
  const calls = [
    read(outside),
    read('../../store'),
    { name: 'send_file', args: { path: outside } },
    { name: 'run_command', args: { command: `cat "${outside}"; ls "${dataFolder}/store"` } },
  ];
  model.reply({ toolCalls: calls }, 'Nothing there.');
  group.write(first, 'open the shop', { mention: true });
  await group.sees('Nothing there.');
  const [opening, results] = model.requests.slice(-2);
  expect(opening?.lastUserText).toContain('role: owner');
  expect(JSON.stringify(opening?.body)).not.toMatch(/my private plan|hand_over/);
  expect(JSON.stringify(opening?.body)).not.toContain(root);
  expect(JSON.stringify(results?.toolResults)).not.toMatch(/secret recipe|journal/);
  expect(group.view).toHaveLength(1);
  group.write(first, '/projects', { mention: true });
  await group.sees('Only an admin');
});

test.runIf(await sandboxAvailable())(
  "a guest's command runs unasked, and cannot tell where its folder is",
  async () => {
    const { group, first, model, root } = await inGroup();
    model.reply(
      { toolCalls: [{ name: 'run_command', args: { command: 'pwd; env; cat /proc/self/mountinfo' } }] },
      'Ran.',
    );
    group.write(first, 'where are you?', { mention: true });
    await group.sees('Ran.');
    expect(model.requests[1]?.toolResults[0]?.text).toContain('/workspace');
    expect(model.requests[1]?.toolResults[0]?.text).not.toContain(root);
  },
);

test('each chat has its own folder and recent messages, unless a setting shares the folder', async () => {
  const { group, first, second, service, model, configure, makeProject } = await inGroup();
  const other = service.group('Other', [second]);
  configure({ allowFrom: [group.entry, other.entry] });
  const write = { toolCalls: [{ name: 'write_file', args: { path: 'note.txt', content: 'team only' } }] };
  model.reply(write, 'Saved.');
  group.write(first, 'team business', { mention: true });
  await group.sees('Saved.');
  model.reply(
    {
      toolCalls: [
        { name: 'read_file', args: { path: 'note.txt' } },
        { name: 'recent_messages', args: { count: 50 } },
      ],
    },
    'Looked.',
  );
  other.write(second, 'look around', { mention: true });
  await other.sees('Looked.');
  expect(model.requests.at(-1)?.toolResults[1]?.text).toContain('look around');
  expect(JSON.stringify(model.requests.at(-1)?.body)).not.toMatch(/team only|team business/);

  const shared = makeProject('shared');
  writeFileSync(join(shared, 'note.txt'), '');
  configure({ 'guests.sharedFolder': shared });
  model.reply(write, 'Shared.');
  other.write(second, 'save', { mention: true });
  await other.sees('Shared.');
  expect(readFileSync(join(shared, 'note.txt'), 'utf8')).toBe('team only');
});

test('two of our bridges in one group fall silent, though the service does not tell bots apart', async () => {
  const settings = { 'groups.trigger': 'all', 'groups.repliesPerMinute': 600, 'reply.footer': false };
  const [here, there] = [await inGroup('wechat-ai', settings), await inGroup('wechat-ai', settings)];
  // Each hears the other's messages as a member's, a little later than the loop guard's minimum gap.
  for (const [from, to] of [
    [here, there],
    [there, here],
  ] as const) {
    from.model.script = () => 'And what do you think?';
    from.group.on('bubble', ({ from: author, text }) => {
      if (author === from.service.self)
        to.clock.after(7 * SECOND_MS, () => to.group.write(to.second, text, { mention: true }));
    });
  }
  here.group.write(here.first, 'start talking');
  await expect
    .poll(() => [...here.log.lines, ...there.log.lines].join(), { timeout: 25_000 })
    .toContain('loop guard says: budget used');
  expect(here.group.view.length + there.group.view.length).toBe(7);
});

test('a chat over its rate limit is told once', async () => {
  const { group, first, model, log } = await inGroup('dsh', { 'groups.repliesPerMinute': 1 });
  for (const text of ['one', 'two', 'three']) group.write(first, text, { mention: true });
  await expect.poll(() => log.lines.filter((line) => line.includes('over its rate limit'))).toHaveLength(2);
  await group.sees('one');
  await group.sees('too many messages');
  expect(group.view).toHaveLength(2);
  expect(model.requests).toHaveLength(1);
});

test('the model may decline, and receipt and notice come only when switched on', async () => {
  const { group, first, model, configure, clock, logged } = await inGroup();
  model.reply('[SKIP]');
  group.write(first, 'thanks', { mention: true });
  await logged('Message 1: answered');
  configure({ 'groups.receipt': true, 'groups.thinkingNotice': true });
  const gate = Promise.withResolvers<void>();
  model.reply({ wait: gate.promise, text: 'Here it is.' });
  group.write(first, 'a hard one', { mention: true });
  await group.sees('Got it');
  await clock.advance(15 * SECOND_MS);
  await group.sees('Still thinking');
  gate.resolve();
  await group.sees('Here it is.');
  expect(group.view).toHaveLength(3);
});

test('proactive speech is off by default, and keeps its cool-down', async () => {
  const { group, first, model, configure, clock, log, idle } = await inGroup();
  const heard = (count: number) =>
    expect.poll(() => log.lines.filter((line) => line.includes('the trigger is'))).toHaveLength(count);
  group.write(first, 'nice weather');
  await heard(1);
  await clock.advance(2 * MINUTE_MS);
  await idle();
  expect(model.requests).toEqual([]);
  configure({ 'groups.proactive': true });
  model.reply('Good day for a walk.');
  await clock.advance(2 * MINUTE_MS);
  await group.sees('Good day for a walk.');
  group.write(first, 'indeed');
  await heard(2);
  await clock.advance(2 * MINUTE_MS);
  await idle();
  expect(model.requests).toHaveLength(1);
});
