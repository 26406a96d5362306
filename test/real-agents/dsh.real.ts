import { expect, test } from 'vitest';
import { dsh } from './real-agents.ts';
import { isSelected, startRealWorld } from './real-world.ts';

function escalated(command: string) {
  const args = { command, description: 'Runs it', sandbox_permissions: 'workspace-write', justification: 'It writes.' };
  return { toolCalls: [{ name: 'bash', args }] };
}

test.runIf(isSelected(dsh))('dsh: text, approval, rejection, cancel, and a summary in place of resuming', async () => {
  const { world, ask, will, latest, stopsWhileThinking, file } = await startRealWorld(dsh);

  will('Hello from the agent.');
  expect(await ask('the word is pear')).toMatch(/^Hello from the agent\./);

  will({ toolCalls: [dsh.shell('echo no > unasked.txt')] }, escalated('echo yes > allowed.txt'), 'It ran.');
  expect(await ask('run it')).toContain('a step that it does not describe');
  expect([file('unasked.txt'), file('allowed.txt')]).toEqual([undefined, undefined]);
  expect(await ask('yes')).toContain('It ran.');
  expect(file('allowed.txt')).toBe('yes\n');

  will(escalated('echo no > refused.txt'), 'It was not allowed.');
  await ask('run another');
  expect(await ask('no')).toContain('not allowed');
  expect(file('refused.txt')).toBeUndefined();

  await stopsWhileThinking();

  await world.restart();
  will('Carried on.');
  expect(await ask('what was the word?')).toMatch(/new session[^]*Carried on\./);
  expect(latest()?.raw).toContain('You take over');
});
