import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandboxAvailable } from '../../src/tools/sandbox.ts';
import { tempFolder } from '../support/basics.ts';
import { configure, opencode } from './real-agents.ts';
import { isSelected, startRealWorld } from './real-world.ts';

test.runIf(isSelected(opencode) && (await sandboxAvailable()))('opencode: a guest sees only its folder', async () => {
  const { world, will, latest, path } = await startRealWorld(opencode);
  const home = tempFolder();
  const entry = configure(opencode, home, world.model);
  const config = join(home, '.config', 'opencode', 'opencode.json');
  const guests = { env: { ...entry.env, HOME: '/tmp', OPENCODE_CONFIG: config }, readOnly: [config] };
  const guest = world.sim.phone('guest');
  const contactId = `ilink:${guest.userId}`;
  world.configure({ agents: [{ ...entry, guests }], allowFrom: [contactId] });
  await world.api.agents.choose({ contactId }, 'opencode');

  const command = `node -p "['.', '${path('a.txt')}'].map(fs.existsSync).join()"`;
  will({ toolCalls: [opencode.shell(command)] }, 'Looked.');
  guest.send('look around');
  expect((await guest.sees(undefined, { timeoutMs: 90_000 })).text).toContain('Looked.');
  expect(latest()?.toolResults[0]?.text).toContain('true,false');
});
