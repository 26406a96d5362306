import { execFileSync } from 'node:child_process';
import { describe, expect, test, vi } from 'vitest';
import { HOUR_MS, SECOND_MS } from '../../src/base/clock.ts';
import { Router } from '../../src/routing/router.ts';
import { blog, project, shop, startRouter, writeFiles } from './harness.ts';

const REFUND = '订单退款那块有个 bug';

describe('from Daily', () => {
  test.each([
    [REFUND, 'shop', false],
    ['the comments under an article are broken', 'blog', false],
    ['看下 RefundService', 'shop', true],
    ['ｆｅｅｄ．ｔｓ 是干嘛的', 'blog', true],
    ['shop 跑一下测试', 'shop', true],
    ['how is Order Hub doing?', 'order-hub', true],
  ])('%s goes to %s', async (text, projectId, named) => {
    const { router } = await startRouter([shop(), blog(), project('order-hub')]);
    expect(await router.decide({ text })).toMatchObject({ kind: 'switch', projectId, named });
  });

  test.each([
    '晚上吃什么',
    '',
    '👍',
    'I walked to the shop with my wife',
    '我妈的快递还没到',
    '进程和线程有什么区别',
    '改一下 README.md',
    'add a test',
  ])('%j stays', async (text) => {
    const { router } = await startRouter([shop(), blog(), project('test')]);
    expect(await router.decide({ text })).toMatchObject({ kind: 'stay', reason: 'no-match' });
  });

  test('twins get a menu, unless one is named', async () => {
    const { router } = await startRouter([shop(), shop('shop-admin')]);
    expect(await router.decide({ text: REFUND })).toMatchObject({ kind: 'menu', projectIds: ['shop', 'shop-admin'] });
    expect(await router.decide({ text: `shop-admin ${REFUND}` })).toMatchObject({
      kind: 'switch',
      projectId: 'shop-admin',
    });
  });
});

test('inside a project, work on another is offered and small talk stays', async () => {
  const { router } = await startRouter([shop(), blog()]);
  expect(await router.decide({ text: REFUND, currentProjectId: 'blog' })).toMatchObject({
    kind: 'offer',
    projectId: 'shop',
  });
  expect(await router.decide({ text: '晚上吃什么', currentProjectId: 'blog' })).toMatchObject({ kind: 'stay' });
});

test('a score does not depend on what else is open', async () => {
  const alone = await startRouter([shop()]);
  const crowded = await startRouter([shop(), ...Array.from({ length: 3 }, (_, n) => shop(`twin${n}`))]);
  const [first] = (await alone.router.decide({ text: REFUND })).scores;
  expect((await crowded.router.decide({ text: REFUND })).scores).toContainEqual(first);
});

test('settings apply at once', async () => {
  const { router, settings } = await startRouter([shop()]);
  await settings.set('router.enterScore', 0.99);
  expect(await router.decide({ text: REFUND })).toMatchObject({ kind: 'stay' });
});

test('the log has reason and scores but not the text, and an explanation is plain JSON', async () => {
  const { router, log } = await startRouter([shop()]);
  await router.decide({ text: REFUND });
  expect(log.lines.at(-1)).toMatch(/^info Routing: switch \(clear-lead\), shop 0\.\d\d$/);
  const explanation = await router.explain(REFUND);
  expect(JSON.parse(JSON.stringify(explanation))).toStrictEqual(explanation);
  expect(explanation.scores[0].sharedWords.toSorted()).toEqual(['订单', '退款']);
});

test('a broken store neither loses the message nor throws', async () => {
  const { router, store } = await startRouter([shop()]);
  store.run('DROP TABLE routing_lessons');
  router.learn(REFUND, 'shop', []);
  expect(await router.decide({ text: REFUND })).toEqual({ kind: 'stay', reason: 'failed', scores: [] });
});

describe('profiles', () => {
  const wordsKnown = async (router: Router, text: string) => (await router.explain(text)).scores[0].sharedWords;

  test('draw on AGENTS.md, commits, the branch, the last six turns and the editor', async () => {
    const source = project('source', { 'AGENTS.md': 'otter' });
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd: source.folder });
    git('init', '-q', '-b', 'heron');
    git('commit', '-q', '--allow-empty', '--no-gpg-sign', '-m', 'badger');
    source.recentTurns = async () => ['forgotten', '1', '2', '3', '4', '5', 'lynx'];
    source.editorHints = async () => ({ openFiles: ['/elsewhere/marten.ts'], symbols: ['stoat'] });
    const { router } = await startRouter([source]);
    const known = ['badger', 'heron', 'lynx', 'marten', 'otter', 'stoat'];
    expect((await wordsKnown(router, `${known.join(' ')} forgotten`)).sort()).toEqual(known);
  });

  test.each(['\n', '\r\n', '\r'])('keep the words of a README apart when its lines end in %j', async (end) => {
    const { router } = await startRouter([project('one', { 'README.md': `# Zebra${end}Quartz${end}` })]);
    expect((await router.explain('zebra quartz')).scores[0]?.sharedWords).toHaveLength(2);
  });

  test('leave out ignored files', async () => {
    const { router } = await startRouter([
      project('source', { '.gitignore': 'out/', 'out/otter.js': '', 'lynx.ts': '' }),
    ]);
    expect(await wordsKnown(router, 'otter lynx')).toEqual(['lynx']);
  });

  test.each(['touch', 'hour'])('are refreshed by the %s', async (cause) => {
    const changing = shop();
    const { router, clock } = await startRouter([changing]);
    const decide = async () => (await router.decide({ text: '看下 LedgerSync' })).kind;
    writeFiles(changing.folder, { 'LedgerSync.ts': '' });
    expect(await decide()).toBe('stay');
    if (cause === 'touch') router.touch('shop');
    await clock.advance(cause === 'touch' ? 5 * SECOND_MS : HOUR_MS);
    await expect.poll(decide).toBe('switch');
  });

  test('are built once for a burst of changes, and not again for an unchanged list', async () => {
    const busy = { ...shop(), recentTurns: vi.fn(async () => []) };
    const { router } = await startRouter([busy]);
    router.setProjects([busy]);
    await router.ready();
    for (let change = 0; change < 20; change++) router.touch('shop');
    await router.ready();
    expect(busy.recentTurns).toHaveBeenCalledTimes(2);
  });

  test('do without a source that fails, and no message waits for one that hangs', async () => {
    const { router, clock } = await startRouter([
      { ...shop(), editorHints: () => Promise.reject(new Error('closed')) },
    ]);
    expect(await router.decide({ text: REFUND })).toMatchObject({ kind: 'switch' });
    const asked = Promise.withResolvers<void>();
    router.setProjects([{ ...project('order-hub'), recentTurns: () => new Promise(() => asked.resolve()) }]);
    expect(await router.decide({ text: 'order-hub' })).toMatchObject({
      kind: 'switch',
      scores: [{ name: 'order-hub' }],
    });
    await asked.promise;
    await clock.advance(10 * SECOND_MS);
    await router.ready();
    router[Symbol.dispose]();
    expect(clock.pendingTimers).toBe(0);
  });
});

describe('learning', () => {
  test('going home keeps like messages in Daily, and leaves others alone', async () => {
    const { router } = await startRouter([shop()]);
    router.learn(REFUND, undefined, ['shop']);
    expect(await router.decide({ text: '订单退款有个 bug' })).toMatchObject({ kind: 'stay' });
    expect(await router.decide({ text: '购物车和优惠券的接口报错' })).toMatchObject({ kind: 'switch' });
  });

  test('the latest menu choice settles a close call, also after a restart', async () => {
    const twins = [shop('east'), shop('west')];
    const started = await startRouter(twins);
    started.router.learn(REFUND, 'east', ['west']);
    started.router.learn(REFUND, 'west', ['east']);
    const restarted = new Router(started);
    restarted.setProjects(twins);
    await restarted.ready();
    expect(await restarted.decide({ text: '退款订单的接口报错' })).toMatchObject({ kind: 'switch', projectId: 'west' });
    restarted[Symbol.dispose]();
  });

  test('keeps the latest 200 lessons', async () => {
    const { router, store } = await startRouter([]);
    for (let n = 0; n < 210; n++) router.learn(`order ${n}`, `project${n}`, []);
    const kept = store.all<{ chosen: string }>('SELECT chosen FROM routing_lessons ORDER BY id');
    expect([kept.length, kept[0].chosen]).toEqual([200, 'project10']);
  });
});
