import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isRunning } from '../agents/acp/scripted-agent.ts';
import { startAgentWorld } from './agents-world.ts';
import { startWorld } from './world.ts';

const TOUCH = "fs.appendFileSync('ran.txt', 'x')";
const PICTURE = readFileSync(join(import.meta.dirname, '../../media/icon.png'));

test('it starts on demand in its asking mode, is briefed once, stays warm and ends when idle', async () => {
  const { world, agent, ask } = await startAgentWorld();
  expect(agent.methods()).toEqual([]);
  agent.will([{ say: 'Hel' }, { say: '' }, { say: 'lo.' }], [{ say: 'Again.' }]);
  expect(await ask('hi')).toMatch(/^Hello\.\n\n— shop · scripted/);
  expect(await ask('once more')).toContain('Again.');
  const [first, second] = agent.prompts();
  expect(first).toMatchObject({ mode: 'default', text: expect.stringContaining('reached through WeChat') });
  expect(second).toMatchObject({ pid: first!.pid, sessionId: first!.sessionId });
  expect(second!.text).not.toContain('reached through WeChat');
  expect(world.model.requests).toEqual([]);
  await world.clock.advance(16 * 60_000);
  await expect.poll(() => isRunning(first!.pid)).toBe(false);
});

test('a command runs only once it is allowed', async () => {
  const { agent, ask, file } = await startAgentWorld();
  agent.will([{ run: TOUCH }, { say: 'Ran.' }], [{ run: TOUCH }, { say: 'Ran.' }]);
  expect(await ask('run it')).toMatch(/Run this command\?[^]*appendFileSync/);
  expect(await ask('no')).toContain('a step was not allowed');
  expect(file('ran.txt')).toBeUndefined();
  await ask('run it after all');
  expect(await ask('yes')).toContain('Ran.');
  expect(file('ran.txt')).toBe('x');
});

test.each([false, true])('edits are summed up and can be undone (reported afterwards: %s)', async (unasked) => {
  const { world, agent, ask, file } = await startAgentWorld();
  const edits = ['a.txt', 'b.txt'].map((write) => ({ write, content: 'two\n', unasked }));
  agent.will([...edits, { say: 'Edited.' }]);
  expect(await ask('edit')).toMatch(/Edited\.[^]*2 files/);
  expect(await ask('/diff')).toContain('-one');
  await world.idle();
  await ask('/undo');
  expect([file('a.txt'), file('b.txt')]).toEqual(['one\n', undefined]);
});

test('read-only mode refuses its edits', async () => {
  const { agent, ask, file } = await startAgentWorld();
  await ask('/mode read-only');
  agent.will([{ write: 'a.txt', content: 'two\n' }]);
  expect(await ask('edit')).toContain('not allowed');
  expect(file('a.txt')).toBe('one\n');
});

test('one that cannot be made to ask runs only in full-auto', async () => {
  const { world, agent, ask, shop } = await startAgentWorld({}, { askMode: 'no-such-mode' });
  expect(await ask('hi')).toContain('cannot be made to ask');
  expect(agent.prompts()).toEqual([]);
  await world.api.projects.setMode(shop, 'full-auto');
  agent.will([{ say: 'Working.' }]);
  expect(await ask('hi again')).toContain('Working.');
});

test.each(['until-cancelled', 'for-ever'] as const)('/stop ends a turn that hangs %s', async (hang) => {
  const { world, agent, ask, sees } = await startAgentWorld();
  agent.will([{ hang }], [{ say: 'Back.' }]);
  world.phone.send('work');
  await expect.poll(() => agent.prompts()).toHaveLength(1);
  await ask('/stop');
  world.phone.send('still there?');
  await sees('Back.');
  const [first, second] = agent.prompts();
  expect(agent.methods()).toContain('session/cancel');
  expect(second!.sessionId).toBe(first!.sessionId);
  await expect.poll(() => isRunning(first!.pid)).toBe(hang === 'until-cancelled');
});

test('/model lists and switches its models, and /agent goes back to the built-in one', async () => {
  const { world, agent, ask } = await startAgentWorld();
  expect(await ask('/model')).toMatch(/small[^]*large/);
  await ask('2');
  agent.will([{ say: 'The answer is 42.' }]);
  await ask('hi');
  expect(agent.prompts()[0]?.model).toBe('large');
  expect(await ask('/agent')).toMatch(/built-in[^]*scripted/);
  await ask('1');
  world.model.reply('Built in.');
  expect(await ask('and you?')).toContain('Built in.');
  expect(world.model.requests[0]?.raw).toContain('The answer is 42.');

  await ask('/agent scripted');
  world.model.reply('What the other agent said.');
  await ask('back to you');
  expect(agent.prompts()[1]?.text).toContain('What the other agent said.');
});

test.each(['resumes', 'narrow'] as const)('a picture is shown only if it can see (%s)', async (kind) => {
  const { world, agent, sees } = await startAgentWorld({ kind });
  agent.will([{ say: 'Seen.' }]);
  world.phone.sendImage(PICTURE);
  world.phone.send('what is this?');
  await sees('Seen.');
  const { prompt = [], text } = agent.prompts()[0]!;
  expect(text).toContain('Attached image');
  expect(prompt.map(({ type }) => type)).toEqual(kind === 'narrow' ? ['text'] : ['text', 'image']);
});

test("it gets the bridge's own tools, and no others", async () => {
  const { world, agent, ask, sees, file } = await startAgentWorld();
  agent.will([{ tool: 'send_file', input: { path: 'a.txt' } }]);
  world.phone.send('send me a.txt');
  const answer = await sees('Tools:');
  expect(answer).toContain('send_file');
  expect(answer).not.toContain('run_command');
  await expect.poll(() => world.phone.view.filter(({ kind }) => kind === 'file')).toHaveLength(1);

  agent.will([{ tool: 'write_file', input: { path: 'a.txt', content: '' } }]);
  await ask('write');
  expect(await ask('yes')).toContain('There is no tool');
  expect(file('a.txt')).toBe('one\n');
});

test.each([
  [{}, undefined],
  [{ apiKeyEnv: 'KEY' }, 'secret'],
])("a provider's key reaches it only when its entry names it (%j)", async (entry, key) => {
  vi.stubEnv('KEY', 'secret');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { world, agent, ask } = await startAgentWorld({}, entry);
  world.configure({
    providers: [{ id: 'sim', baseUrl: world.model.baseUrl, apiKeyEnv: 'KEY', models: [{ id: 'chat' }] }],
  });
  await ask('hi');
  expect(agent.prompts().map((prompt) => prompt.key)).toEqual([key]);
});

test('the built-in agent delegates a task, whose steps still ask', async () => {
  const { world, agent, ask, file } = await startAgentWorld();
  await ask('/agent builtin');
  world.model.reply(
    { toolCalls: [{ name: 'delegate', args: { agent: 'scripted', task: 'Change a.txt' } }] },
    ({ toolResults }) => `It said: ${toolResults[0]?.text}`,
  );
  agent.will([{ run: TOUCH }, { write: 'a.txt', content: 'two\n' }, { say: 'Changed.' }]);
  expect(await ask('delegate it')).toContain('Run this command?');
  expect(await ask('yes')).toMatch(/It said: Changed\.[^]*1 file/);
  expect(file('a.txt')).toBe('two\n');
  await expect.poll(() => isRunning(agent.prompts()[0]!.pid)).toBe(false);
  const tools = world.model.requests[0]!.body.tools as { function: { name: string } }[];
  expect(JSON.stringify(tools.find((tool) => tool.function.name === 'delegate')).length).toBeLessThan(300);
});

test('with no external agent there is nothing to delegate to', async () => {
  const { ask, model } = await startWorld();
  expect(await ask('/agent')).toContain('Set Up Agent');
  await ask('hi');
  expect(model.requests[0]?.toolNames).not.toContain('delegate');
});

test('an agent that is installed as a script starts, which on Windows is a .cmd file', async () => {
  const { world, agent, ask } = await startAgentWorld();
  const command = join(world.makeProject('program files'), 'agent');
  writeFileSync(`${command}.cmd`, `@"${process.execPath}" %*\r\n`);
  writeFileSync(command, `#!/bin/sh\nexec "${process.execPath}" "$@"\n`, { mode: 0o755 });
  world.configure({ agents: [{ ...agent.entry, command }] });
  agent.will([{ say: 'Started.' }]);
  expect(await ask('hi')).toContain('Started.');
});

test("it shares the chat's memory, and hears of instructions that have changed", async () => {
  const { world, agent, ask } = await startAgentWorld();
  agent.will([{ tool: 'remember', input: { text: 'The user is allergic to peanuts.' } }]);
  expect(await ask('remember my allergy')).toMatch(/Tools: .*remember.*schedule/);
  expect(await ask('/memory')).toContain('peanuts');
  world.makeProject('shop', { 'AGENTS.md': 'Indent with tabs.' });
  await ask('/new');
  await ask('am I allergic to anything?');
  expect(agent.prompts()[1]?.text).toMatch(/Indent with tabs[^]*peanuts/);
  world.makeProject('shop', { 'AGENTS.md': 'Indent with spaces.' });
  await ask('and now?');
  expect(agent.prompts()[2]?.text).toContain('Indent with spaces.');
});
