import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

test('the owner scans, writes and gets one answer with a footer', async () => {
  const { phone, model, ask, log } = await startWorld();
  model.reply('Hello from the model.');
  expect(await ask('你好')).toMatch(/^Hello from the model\.\n\n— sim\/chat · \d+ tokens$/);
  expect(phone.view).toHaveLength(1);
  expect(model.requests[0]?.lastUserText).toContain('你好');
  expect(log.lines.filter((line) => !line.startsWith('debug')).join('\n')).not.toContain('你好');
});
