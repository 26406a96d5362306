import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { HOUR_MS } from '../../src/base/clock.ts';
import { similarity } from '../../src/models/embeddings.ts';
import { serveLoopback, type Exchange } from '../simulators/loopback.ts';
import { ModelSimulator } from '../simulators/model/simulator.ts';
import { blog, shop, startRouter } from './harness.ts';

/** Shares no word with either project. */
const VAGUE = '买家的钱一直回不去';
const REFUND = '订单退款那块有个 bug';

const warnings = ({ lines }: { lines: string[] }) => lines.filter((line) => line.startsWith('warn'));
const embeddingsAt = (baseUrl: string) => ({
  providers: [{ id: 'local', baseUrl }],
  embeddingModel: 'local/embedding',
});

async function serve(handle: (exchange: Exchange) => void) {
  const server = await serveLoopback(handle);
  onTestFinished(() => server.close());
  return server.url;
}

describe('embeddings', () => {
  async function start() {
    const model = await ModelSimulator.start();
    onTestFinished(() => model.close());
    const talkative = { ...shop(), recentTurns: async () => ['a private remark'] };
    // Every pair of texts is near, as with many real models.
    model.media.embed = (text) => [
      3,
      Number(/refund|买家/.test(text)),
      Number(/博客/.test(text)),
      Number(/闲聊|你好/.test(text)),
    ];
    return { model, ...(await startRouter([talkative, blog()], embeddingsAt(model.baseUrl))) };
  }

  test('find what words cannot, with one request a message, shared with memory', async () => {
    const { model, router, embeddings } = await start();
    expect(model.otherRequests).toHaveLength(1);
    expect(model.otherRequests[0].raw).not.toContain('private');
    expect(await router.decide({ text: VAGUE })).toMatchObject({ kind: 'switch', projectId: 'shop' });
    expect(await embeddings.query(VAGUE)).toHaveLength(4);
    expect(model.otherRequests).toHaveLength(2);
    expect(await router.decide({ text: '你好，在忙吗' })).toMatchObject({ kind: 'stay' });
  });

  test('get no message that is held, and no secret', async () => {
    const { model, router } = await start();
    await router.decide({ text: VAGUE, pinned: true });
    await router.decide({ text: '数据库密码是 hunter2222' });
    expect(model.otherRequests.slice(1).map(({ body }) => body.input)).toEqual([['数据库密码是 [redacted]']]);
  });

  test('come in order and with length 1, however many are asked for', async () => {
    const { model, embeddings } = await start();
    model.media.embed = (text) => [Number(text), 1];
    const vectors = (await embeddings.embed(Array.from({ length: 25 }, (_, n) => String(n)))) ?? [];
    expect(vectors.map(([x, y]) => Math.round(x / y))).toEqual([...Array(25).keys()]);
    expect(similarity(vectors[7], vectors[7])).toBeCloseTo(1);
  });

  test('that fail leave the local decision', async () => {
    const { model, router, log } = await start();
    await model.close();
    expect(await router.decide({ text: REFUND })).toMatchObject({ kind: 'switch', projectId: 'shop' });
    expect(warnings(log)).toEqual([expect.stringContaining('Embeddings skipped')]);
  });
});

describe('OpenViking', () => {
  const at = (url: string) => ({ 'router.openViking.enabled': true, 'router.openViking.url': url });
  const found = (scores: Record<string, number>) => {
    const resources = Object.entries(scores).map(([path, score]) => ({
      uri: `viking://resources/${path}/a.md`,
      score,
    }));
    return JSON.stringify({ status: 'ok', result: { memories: [], resources, skills: [], total: resources.length } });
  };

  test.each([
    [{ shop: 0.75, blog: 0.67 }, undefined, 'switch'],
    [{ 'owner/shop': 0.8, other: 0.99 }, undefined, 'switch'],
    [{ shop: 0.74 }, undefined, 'stay'],
    [{ shop: 0.8, blog: 0.73 }, undefined, 'menu'],
    [{ shop: 0.79 }, 'blog', 'stay'],
    [{ shop: 0.8 }, 'blog', 'offer'],
  ])('scores %j in %s give %s', async (scores, currentProjectId, kind) => {
    const url = await serve(({ response }) => response.end(found(scores)));
    const { router } = await startRouter([shop(), blog()], at(url));
    expect(await router.decide({ text: '排查 bug', currentProjectId })).toMatchObject({ kind });
  });

  test('is asked only when turned on, in its documented form', async () => {
    vi.stubEnv('TEST_VIKING_KEY', 'sesame');
    onTestFinished(() => void vi.unstubAllEnvs());
    const asked: unknown[] = [];
    const url = await serve(({ request, response, body }) => {
      asked.push([request.method, request.url, request.headers['x-api-key'], JSON.parse(body.toString())]);
      response.end(found({}));
    });
    const { router, settings } = await startRouter([shop()], {
      'router.openViking.url': url,
      'router.openViking.apiKeyEnv': 'TEST_VIKING_KEY',
    });
    await router.decide({ text: REFUND });
    await settings.set('router.openViking.enabled', true);
    await router.decide({ text: VAGUE });
    expect(asked).toEqual([
      ['POST', '/api/v1/search/find', 'sesame', { query: VAGUE, target_uri: 'viking://resources/', limit: 30 }],
    ]);
  });

  test('is given up after half a second', async () => {
    const arrived = Promise.withResolvers<Exchange>();
    const { router, clock, log } = await startRouter([shop()], at(await serve(arrived.resolve)));
    const decision = router.decide({ text: REFUND });
    const { hungUp } = await arrived.promise;
    await clock.advance(500);
    expect(await decision).toMatchObject({ kind: 'switch' });
    expect(warnings(log)).toEqual(['warn OpenViking skipped: no answer in 500 ms']);
    await expect.poll(() => hungUp.aborted).toBe(true);
  });

  test('that keeps failing is logged now and then', async () => {
    const url = await serve(({ response }) => response.writeHead(401).end('{"status":"error"}'));
    const { router, clock, log } = await startRouter([shop()], at(url));
    for (let message = 0; message < 3; message++) await router.decide({ text: REFUND });
    expect(warnings(log)).toEqual([expect.stringContaining('HTTP 401')]);
    await clock.advance(HOUR_MS);
    await router.decide({ text: REFUND });
    expect(warnings(log)).toHaveLength(2);
  });
});
