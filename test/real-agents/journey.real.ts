import { expect, test } from 'vitest';
import { fullAgents } from './real-agents.ts';
import { isSelected, startRealWorld } from './real-world.ts';

for (const agent of fullAgents) {
  test.runIf(isSelected(agent))(`${agent.id}: text, approval, rejection, undo, tools, cancel, resume`, async () => {
    const { world, ask, will, latest, stopsWhileThinking, path, file } = await startRealWorld(agent);

    will('Hello from the agent.');
    expect(await ask('the word is pear')).toMatch(/^Hello from the agent\./);
    expect(latest()?.raw).toContain('reached through WeChat');

    will({ toolCalls: [agent.shell('echo yes > allowed.txt')] }, 'It ran.');
    expect(await ask('run it')).toMatch(/Run this command\?[^]*echo yes > allowed\.txt/);
    expect(file('allowed.txt')).toBeUndefined();
    expect(await ask('yes')).toContain('It ran.');
    expect(file('allowed.txt')).toBe('yes\n');

    will({ toolCalls: [agent.shell('echo no > refused.txt')] }, 'It was not allowed.');
    expect(await ask('run another')).toContain('refused.txt');
    expect(await ask('no')).toContain('not allowed');
    expect(file('refused.txt')).toBeUndefined();

    will({ toolCalls: [agent.create(path('b.txt'), 'two\n')] }, 'Written.');
    expect(await ask('write it')).toMatch(/Written\.[^]*1 file/);
    expect(file('b.txt')).toBe('two\n');
    await world.idle();
    expect(await ask('/undo')).toContain('b.txt');
    expect(file('b.txt')).toBeUndefined();

    will(...agent.callBridge('send_file', { path: 'a.txt' }).map((call) => ({ toolCalls: [call] })), 'Sent.');
    await ask('send a.txt', /Sent\.|Approval/);
    await expect.poll(() => world.phone.view.filter(({ kind }) => kind === 'file'), { timeout: 5000 }).toHaveLength(1);

    await stopsWhileThinking();

    await world.restart();
    will('Resumed.');
    expect(await ask('what was the word?')).toMatch(/^Resumed\./);
    expect(latest()?.raw).toContain('the word is pear');
    expect(latest()?.raw).not.toContain('You take over');
  });
}
