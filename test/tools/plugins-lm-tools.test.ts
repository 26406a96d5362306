import { expect, test } from 'vitest';
import { type EditorLmTools, enabledLmTools } from '../../src/tools/lm-tools.ts';
import { recordingLog } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';
import { memorySettings } from '../support/settings.ts';
import { project } from './support.ts';

test('only an enabled tool is offered; it asks first, and is cancelled with a reason when it waits too long', async () => {
  const clock = new TestClock();
  const signals: AbortSignal[] = [];
  const editor: EditorLmTools = {
    list: () => [{ name: 'chosen' }, { name: 'other' }],
    invoke: (_name, _input, signal) => new Promise(() => signals.push(signal)),
  };
  const settings = memorySettings({ 'plugins.editorTools': ['chosen'] });
  const extraTools = enabledLmTools({ settings, clock, log: recordingLog() }, editor);
  expect(extraTools.map(({ name }) => name)).toEqual(['chosen']);

  const { text, user } = await project({ extraTools });
  expect(await text('chosen')).toContain('did not allow');
  user.verdict = { allowed: true };
  const answer = text('chosen');
  await expect.poll(() => signals).toHaveLength(1);
  await clock.advance(60_000);
  expect(await answer).toContain('waiting for a confirmation in VS Code');
  expect(signals[0]?.aborted).toBe(true);
});
