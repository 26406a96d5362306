import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../src/base/clock.ts';
import { startWorld } from './world.ts';

const store = (name: string) => ({
  'README.md': `# ${name}\n\n电商后端：订单、退款、购物车、优惠券。`,
  'src/order/refund.ts': '',
  'src/order/order.ts': '',
  'src/cart/cart.ts': '',
});
const blog = {
  'README.md': '# blog\n\nA static blog with posts, tags and an RSS feed.',
  'src/rss-feed.ts': '',
  'src/posts.ts': '',
};
const REFUND = '订单退款那块有个 bug';

async function start(projects: Record<string, Record<string, string>>, settings = {}) {
  const world = await startWorld({ projects, settings: { language: 'zh', ...settings } });
  await world.api.commands.run(world.ownerId, '/route warm up', 'zh');
  return world;
}

test('work finds its project, small talk stays, and the first edit after a guess asks', async () => {
  const { ask, model } = await start({ shop: store('shop'), blog });
  expect(await ask('晚上吃什么')).not.toContain('已进入');
  model.reply('看到了。', { toolCalls: [{ name: 'write_file', args: { path: 'a.txt', content: 'x' } }] }, '改好了。');
  expect(await ask(REFUND)).toMatch(/^\[已进入【shop】·《订单退款那块有个 bug》\]\n\n看到了。[^]*↩ \/home 回日常$/);
  expect(await ask('改吧')).toContain('这个项目是我自动选的');
  expect(await ask('好')).toContain('改好了');
  expect(await ask('晚上吃什么')).toContain('— shop');
});

test('a message that names a file of the project may edit unasked', async () => {
  const { ask, model } = await start({ shop: store('shop'), blog });
  model.reply({ toolCalls: [{ name: 'write_file', args: { path: 'src/rss-feed.ts', content: 'x' } }] }, '改好了。');
  expect(await ask('修一下 rss-feed.ts')).toMatch(/已进入【blog】[^]*改好了/);
});

test('/stay and a fresh manual switch outrank routing', async () => {
  const { ask, clock } = await start({ shop: store('shop') });
  await ask('/home');
  expect(await ask(REFUND)).not.toContain('已进入');
  await ask('/stay');
  await clock.advance(2 * MINUTE_MS);
  expect(await ask(REFUND)).not.toContain('已进入');
  await ask('/stay off');
  expect(await ask(REFUND)).toContain('已进入');
});

test('two close projects get a menu, and the message waits for the choice across a restart', async () => {
  const world = await start({ east: store('east'), west: store('west') });
  const menu = await world.ask(REFUND);
  expect(menu).toContain('3. 留在日常');
  expect(world.model.requests).toEqual([]);
  await world.restart();
  expect(await world.ask(/(\d)\. west/.exec(menu)![1]!)).toMatch(/已进入【west】[^]*订单退款/);
});

test('on expiry or other text the waiting message goes to Daily', async () => {
  const { ask, phone, model, clock } = await start({ shop: store('shop') }, { 'router.mode': 'ask' });
  await ask(REFUND);
  await clock.advance(5 * MINUTE_MS);
  await phone.sees(/订单退款[^]*— sim/);
  expect(await ask('1')).toContain('过期');
  await ask('购物车优惠券订单算错了');
  phone.send('算了');
  await phone.sees('算了');
  expect(JSON.stringify(model.requests.at(-1)?.messages)).toContain('购物车优惠券');
});

test('in a project another one is only offered, and accepting takes the message there', async () => {
  const { ask, clock } = await start({ shop: store('shop'), blog });
  await ask('/project blog');
  await clock.advance(2 * MINUTE_MS);
  expect(await ask('修一下 refund.ts 的订单退款 bug')).toMatch(/— blog[^]*这像是【shop】的事/);
  expect(await ask('1')).toMatch(/已进入【shop】[^]*refund\.ts/);
});

test('/home right after a switch teaches the router', async () => {
  const { ask } = await start({ shop: store('shop') });
  const score = async () => Number(/\*\*shop\*\* ([\d.]+)/.exec(await ask(`/route ${REFUND}`))![1]);
  const before = await score();
  await ask(REFUND);
  await ask('/home');
  expect(await score()).toBeLessThan(before);
});

test('the agent hands a message over, leaving no trace in Daily, unless the user stays', async () => {
  const { ask, model, api } = await start({ blog });
  const handOver = { toolCalls: [{ name: 'hand_over', args: { project: 'blog' } }] };
  model.reply(handOver, '在看了。');
  expect(await ask('那个东西又不动了')).toMatch(/^\[已进入【blog】[^]*在看了/);
  const [daily] = await api.sessions.list({ projectId: 'daily', limit: 1 });
  expect(await api.sessions.markdown(daily!.id, 'zh')).toEqual({ title: '新会话', text: '' });
  await ask('/home');
  await ask('/stay');
  model.reply(handOver, '就在这里答。');
  expect(await ask('那个东西还是不动')).toMatch(/^就在这里答/);
});

test('answering the menu with /project takes the waiting message along', async () => {
  const { ask, phone } = await start({ shop: store('shop') }, { 'router.mode': 'ask' });
  await ask(REFUND);
  await ask('/status');
  await ask('/project shop');
  await phone.sees(/订单退款[^]*— shop/);
});
