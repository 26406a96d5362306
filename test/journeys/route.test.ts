import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

test('/route gives its reason in words of the chat language', async () => {
  const { ask } = await startWorld({ projects: { shop: { 'refund-flow.ts': '' } }, settings: { language: 'zh' } });
  expect(await ask('/route 修一下 refund-flow.ts')).toContain('原因：有一个项目明显领先。');
  expect(await ask('/route 晚上吃什么')).toContain('原因：没有项目达到进入的分数。');
});
