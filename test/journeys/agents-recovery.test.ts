import { expect, test } from 'vitest';
import { isRunning } from '../agents/acp/scripted-agent.ts';
import { startAgentWorld } from './agents-world.ts';

const TOUCH = "fs.appendFileSync('ran.txt', 'x')";

test.each(['resumes', 'loads'] as const)('an agent that %s keeps its session over a reload', async (kind) => {
  const { world, agent, ask } = await startAgentWorld({ kind });
  agent.will([{ say: 'First.' }], [{ say: 'Second.' }]);
  await ask('one');
  await world.restart(() => expect.poll(() => isRunning(agent.prompts()[0]!.pid)).toBe(false));
  expect(await ask('two')).toMatch(/^Second\./);
  expect(agent.methods()).toContain(kind === 'loads' ? 'session/load' : 'session/resume');
  expect(agent.prompts()[1]?.sessionId).toBe(agent.prompts()[0]?.sessionId);
  expect(world.phone.texts.join()).not.toContain('Replayed');
});

test('a lost session is told, and the new one starts from a summary', async () => {
  const { world, agent, ask } = await startAgentWorld();
  agent.will([{ say: 'First.' }], [{ say: 'Second.' }]);
  await ask('one');
  await world.restart(() => agent.loseSessions());
  world.model.reply('They spoke of pears.');
  expect(await ask('two')).toMatch(/no longer has the earlier session[^]*Second\./);
  expect(agent.prompts()[1]?.text).toMatch(/reached through WeChat[^]*They spoke of pears\.[^]*two$/);
});

test('a session that is archived while warm carries on from an excerpt when there is no model', async () => {
  const { world, agent, ask } = await startAgentWorld();
  world.configure({ providers: [], model: undefined });
  agent.will([{ say: 'Pears.' }], [{ fail: { code: -32603, message: 'Session abc is archived' } }], [{ say: 'Next.' }]);
  await ask('which fruit?');
  expect(await ask('two')).toMatch(/no longer has[^]*Next\./);
  expect(agent.prompts()[2]?.text).toContain('assistant: Pears.');
});

test('after a crash it is tried once more, and a second crash is told with its last words', async () => {
  const { agent, ask } = await startAgentWorld();
  agent.will([{ crash: 'boom' }], [{ say: 'Recovered.' }], [{ crash: 'boom' }], [{ crash: 'out of memory' }]);
  expect(await ask('one')).toMatch(/scripted crashed[^]*Recovered\./);
  expect(await ask('two')).toMatch(/scripted crashed[^]*out of memory/);
});

test.each(['agent', 'editor'])('a step is not run again after the %s went down', async (which) => {
  const { world, agent, ask, sees, file } = await startAgentWorld();
  agent.will([{ run: TOUCH }, which === 'agent' ? { crash: 'boom' } : { hang: 'for-ever' }], [{ say: 'Going on.' }]);
  await ask('run it');
  world.phone.send('always');
  await expect.poll(() => file('ran.txt')).toBe('x');
  if (which === 'editor') await world.restart();
  expect(await sees('nothing was done again')).toContain('appendFileSync');
  expect(agent.prompts()).toHaveLength(1);
  expect(await ask('continue')).toContain('Going on.');
  expect(file('ran.txt')).toBe('x');
});

test('a turn that had done nothing yet is simply asked again after a reload', async () => {
  const { world, agent, sees } = await startAgentWorld();
  agent.will([{ hang: 'for-ever' }], [{ say: 'Answered.' }]);
  world.phone.send('hello there');
  await expect.poll(() => agent.prompts()).toHaveLength(1);
  await world.restart();
  await sees('Answered.');
  expect(agent.prompts()[1]?.text).toContain('hello there');
});

test('a turn ends at its time limit', async () => {
  const { world, agent, sees } = await startAgentWorld();
  world.configure({ 'turn.maxMinutes': 1 });
  agent.will([{ hang: 'until-cancelled' }]);
  world.phone.send('work');
  await expect.poll(() => agent.prompts()).toHaveLength(1);
  await world.clock.advance(70_000);
  expect(await sees('time limit')).toContain('scripted was stopped');
});

test('an agent that is logged out, missing or removed is told, and never replaced by the built-in one', async () => {
  const { world, agent, ask } = await startAgentWorld({ loggedOut: true });
  expect(await ask('one')).toContain('scripted is not logged in');
  world.configure({ agents: [{ id: 'scripted', command: 'no-such-agent-program' }] });
  expect(await ask('two')).toContain('scripted was not found');
  expect(await ask('/model')).toContain('scripted was not found');
  world.configure({ agents: [{ ...agent.entry, args: ['--no-such-option'] }] });
  expect(await ask('three')).toMatch(/did not start[^]*no-such-option/);
  world.configure({ agents: [] });
  expect(await ask('four')).toContain('has no agent "scripted"');
  expect(world.model.requests).toEqual([]);

  agent.become({});
  agent.will([{ say: 'Here now.' }]);
  world.configure({ agents: [agent.entry] });
  expect(await ask('five')).toContain('Here now.');
});

test('a narrow agent is asked only for what it announces', async () => {
  const { world, agent, ask, file } = await startAgentWorld({ kind: 'narrow' });
  agent.will([{ run: TOUCH }, { say: 'Ran.' }], [{ say: 'Second.' }]);
  expect(await ask('run it')).toContain('a step that it does not describe');
  await ask('yes');
  expect(file('ran.txt')).toBe('x');
  expect(await ask('/model')).toContain('offers no choice of model');
  await world.restart();
  expect(await ask('two')).toMatch(/new session[^]*Second\./);
  expect(new Set(agent.methods())).toEqual(new Set(['initialize', 'session/new', 'session/prompt']));
});

test('a question that is open when the agent dies does not outlive the turn', async () => {
  const { world, agent, ask, file } = await startAgentWorld();
  agent.will([{ run: TOUCH }]);
  await ask('run it');
  const { pid } = agent.prompts()[0]!;
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(await ask('yes')).toContain('scripted crashed');
  await world.idle();
  expect(file('ran.txt')).toBeUndefined();
});
