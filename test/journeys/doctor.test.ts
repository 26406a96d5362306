import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

const outcomes = (report: { steps: { id: string; outcome: string }[] }) =>
  Object.fromEntries(report.steps.map(({ id, outcome }) => [id, outcome]));

test('/doctor reports every step in one message, without the answer of the model', async () => {
  const world = await startWorld();
  world.model.reply('A test answer');
  const report = await world.ask('/doctor');
  expect(report).toMatch(/passed[^]*Settings[^]*Connection[^]*Routing[^]*sim\/chat answered[^]*Formatting/);
  expect(world.phone.texts.join()).not.toContain('A test answer');
});

test('/doctor names the step that fails, with its cure', async () => {
  const world = await startWorld();
  world.model.reply({ error: { status: 402, message: 'Insufficient Balance' } });
  expect(await world.ask('/doctor')).toMatch(/failed at: Model turn\.[^]*credit[^]*Not run/);
});

test('a fallback that answers does not hide that the first choice failed', async () => {
  const world = await startWorld({ settings: { fallbackModels: ['sim/vision'] } });
  world.model.reply({ error: { status: 402, message: 'Insufficient Balance' } }, 'Fine');
  expect(await world.ask('/doctor')).toContain('sim/chat did not answer, so its fallback sim/vision did');
});

test('the self-test offers the tools of a real turn, runs none, sends nothing and keeps nothing', async () => {
  const world = await startWorld({ projects: { teashop: { 'README.md': '# teashop' } } });
  const calls = [
    { name: 'write_file', args: { path: 'new.txt', content: 'x' } },
    { name: 'remember', args: { text: 'Likes oolong' } },
  ];
  world.model.reply({ toolCalls: calls }, '**Done**');
  const report = await world.api.console.selfTest('fix the bug in teashop', 'en');

  expect(report).toMatchObject({ verdict: 'The self-test passed.', preview: '**Done**' });
  expect(report.steps.find(({ id }) => id === 'routing')?.detail).toBe('Goes to teashop.');
  expect(world.model.requests[0]?.toolNames).toEqual(expect.arrayContaining(['write_file', 'remember']));
  expect(readdirSync(world.folders.teashop!)).toEqual(['README.md']);
  expect(existsSync(join(world.dataFolder, 'sessions'))).toBe(false);
  expect(await world.api.console.sessions('', 10)).toEqual([]);
  expect(await world.api.memory.scopes()).toEqual([]);
  expect((await world.api.console.usage()).at(-1)).toMatchObject({ messages: 0, inputTokens: 0 });
  expect(world.phone.texts).toEqual([]);
});

test('before any login, it says so and still tests the model', async () => {
  const world = await startWorld({ loggedIn: false, settings: { 'reply.maxChars': 'many' } });
  const report = await world.api.console.selfTest('', 'zh');
  expect(report.verdict).toBe('自检未通过：设置、连接。');
  expect(outcomes(report)).toMatchObject({ routing: 'passed', turn: 'passed', formatting: 'passed' });
  expect(await world.api.contacts.list()).toEqual([]);
});

test('an external agent that is not installed fails the turn, and shows so in the overview', async () => {
  const agents = [{ id: 'helper', command: 'no-such-agent-program' }];
  const world = await startWorld({ settings: { agents, agent: 'helper' } });
  expect(await world.ask('/doctor')).toMatch(/failed at: Model turn\.[^]*no-such-agent-program/);
  expect((await world.api.console.agentStates()).map(({ state }) => state)).toEqual(['idle', 'missing']);
  expect(world.model.requests).toEqual([]);
});
