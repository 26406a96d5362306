import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { askingRules, opencodeAskingEnv } from '../../../src/agents/acp/opencode-rules.ts';

const matches = (pattern: string, text: string) =>
  new RegExp(`^${pattern.replaceAll('*', '.*').replace(/ \.\*$/, '( .*)?')}$`).test(text);

/** As opencode judges: the last rule that matches wins. */
function verdict(rules: object, tool: string, subject: string) {
  const flat = Object.entries(rules).flatMap(([name, rule]) =>
    Object.entries(typeof rule === 'string' ? { '*': rule } : rule).map(([pattern, action]) => ({
      name,
      pattern,
      action,
    })),
  );
  return flat.findLast(({ name, pattern }) => matches(name, tool) && matches(pattern, subject))?.action;
}

test("merged into any user's rules, they deny the same steps and ask about all others", async () => {
  const action = fc.constantFrom('allow', 'ask', 'deny');
  const rule = fc.oneof(action, fc.dictionary(fc.constantFrom('*', 'git *', 'git push', 'rm *'), action));
  const own = fc.dictionary(fc.constantFrom('*', 'bash', 'edit', 'mcp_*'), rule);
  const step = [
    fc.constantFrom('bash', 'edit', 'read', 'mcp_a'),
    fc.constantFrom('git push', 'git log', 'rm a'),
  ] as const;
  await fc.assert(
    fc.property(own, ...step, (rules, tool, subject) => {
      const wanted = verdict(rules, tool, subject) === 'deny' ? 'deny' : 'ask';
      expect(verdict({ ...rules, ...askingRules(rules) }, tool, subject)).toBe(wanted);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('it is not started when its rules cannot be read', async () => {
  await expect(opencodeAskingEnv(['acp'], async () => '{"permission": {')).rejects.toMatchObject({ fault: 'no-start' });
});
