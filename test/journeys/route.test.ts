import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

test('/route gives its reason in words of the chat language', async () => {
  const { ask } = await startWorld({ projects: { shop: { 'refund-flow.ts': '' } }, settings: { language: 'zh' } });
  expect(await ask('/route 修一下 refund-flow.ts')).toContain('原因：有一个项目明显领先。');
  expect(await ask('/route 晚上吃什么')).toContain('原因：没有项目的得分够高。');
});

test('a project is found by its name in Chinese, but only for work, and the first edit still asks', async () => {
  const projects = { blog: { 'README.md': 'A static site with posts and a feed.' } };
  const { ask, model } = await startWorld({ projects, settings: { language: 'zh' } });
  expect(await ask('/route 我昨天看了一篇博客')).toContain('会留在日常');
  model.reply({ toolCalls: [{ name: 'write_file', args: { path: 'a.css', content: 'x' } }] });
  expect(await ask('博客首页样式帮我改一下')).toContain('自动选的');
});
