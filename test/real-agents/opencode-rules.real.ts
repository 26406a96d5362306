import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { opencode } from './real-agents.ts';
import { isSelected, startRealWorld } from './real-world.ts';

test.runIf(isSelected(opencode))("opencode: the user's deny stays a deny, and their allow asks", async () => {
  const { ask, will, latest, path, file } = await startRealWorld(opencode);
  const permission = {
    webfetch: 'deny',
    bash: { '*': 'allow', 'touch *': 'deny', 'touch excepted.txt': 'allow' },
    read: { '*secrets/*': 'deny' },
  };
  // Its settings are then more than a pipe holds.
  const command = { long: { template: 'word '.repeat(60_000) } };
  writeFileSync(path('opencode.json'), JSON.stringify({ permission, command, tools: { glob: false } }));
  mkdirSync(path('secrets'));
  writeFileSync(path('secrets/plan.txt'), 'the hidden plan');

  const read = { name: 'read', args: { filePath: path('secrets/plan.txt') } };
  will({ toolCalls: [opencode.shell('touch denied.txt')] }, { toolCalls: [read] }, 'Both were denied.');
  expect(await ask('try them')).toContain('Both were denied.');
  expect(file('denied.txt')).toBeUndefined();
  expect(latest()?.raw).not.toContain('the hidden plan');
  expect(latest()?.toolNames).toContain('grep');
  expect(latest()?.toolNames.filter((name) => name === 'webfetch' || name === 'glob')).toEqual([]);

  for (const line of ['echo yes > allowed.txt', 'touch excepted.txt']) {
    will({ toolCalls: [opencode.shell(line)] }, 'It ran.');
    expect(await ask('run it')).toContain('Run this command?');
    expect(await ask('yes')).toContain('It ran.');
  }
  expect([file('allowed.txt'), file('excepted.txt')]).toEqual(['yes\n', '']);
});
