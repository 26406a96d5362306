import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sandboxAvailable } from '../../src/tools/sandbox.ts';
import { SCRIPTED_AGENT, scriptedAgent } from '../agents/acp/scripted-agent.ts';
import { tempFolder } from '../support/basics.ts';
import { startAgentWorld } from './agents-world.ts';

const hasSandbox = await sandboxAvailable();

async function withGuest() {
  const setting = await startAgentWorld();
  const { world, ask } = setting;
  // WeChat's pace counts the replies to the owner too.
  await world.clock.advance(5000);
  const guest = world.sim.phone('guest');
  world.configure({ allowFrom: [`ilink:${guest.userId}`], agent: 'scripted' });
  world.model.reply({ toolCalls: [{ name: 'write_file', args: { path: 'own.txt', content: 'mine' } }] }, 'Built in.');
  expect(await ask('hi', guest)).toContain('Built in.');
  expect(world.model.requests[0]?.toolNames).not.toContain('delegate');
  await world.api.agents.choose({ contactId: `ilink:${guest.userId}` }, 'scripted');
  return { ...setting, guest };
}

test('an agent does not work for a guest unless it is opened to guests and there is a sandbox', async () => {
  const { world, agent, ask, guest } = await withGuest();
  await ask('hi again', guest);
  expect(world.log.lines.join('\n')).toContain('not open to guests');

  vi.stubEnv('PATH', tempFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  world.configure({ agents: [{ ...agent.entry, guests: {} }] });
  await ask('and now?', guest);
  expect(world.log.lines.join('\n')).toContain('has no sandbox');
  expect(agent.methods()).toEqual([]);
});

test.runIf(hasSandbox)("in the sandbox it sees the guest's folder and nothing of the owner's", async () => {
  const { world, ask, sees, guest, shop, file } = await withGuest();
  const own = readdirSync(world.dataFolder, { recursive: true, withFileTypes: true }).find(
    ({ name }) => name === 'own.txt',
  )!.parentPath;
  const agent = scriptedAgent(join(own, 'script'));
  const guests = { env: agent.entry.env, readOnly: [SCRIPTED_AGENT] };
  world.configure({ agents: [{ ...agent.entry, env: { KEY: 'of the owner' }, guests }] });
  writeFileSync(join(world.dataFolder, 'private.txt'), '');
  const paths = JSON.stringify(['own.txt', join(shop, 'a.txt'), join(world.dataFolder, 'private.txt')]);
  agent.will(
    [{ run: `console.log('Visible:', ${paths}.map(fs.existsSync).join())` }],
    [{ tool: 'send_file', input: { path: join(shop, 'a.txt') } }],
    [{ tool: 'send_file', input: { path: 'own.txt' } }],
  );
  expect(await ask('look around', guest)).toContain('Visible: true,false,false');
  expect(agent.prompts().map(({ key }) => key)).toEqual([undefined]);
  expect(await ask('send that', guest)).toContain('Not run');
  guest.send('send mine');
  await sees('Result:', guest);
  await expect.poll(() => guest.view.filter(({ kind }) => kind === 'file')).toHaveLength(1);
  expect(file('a.txt')).toBe('one\n');
});
