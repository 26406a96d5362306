import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode, getWavFileInfo } from 'silk-wasm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeEndpoint } from '../../src/models/endpoint.ts';
import { explainModelError } from '../../src/models/explain.ts';
import { providerKeyName } from '../../src/models/keys.ts';
import { tempFolder } from '../support/basics.ts';
import { KEY, never, picture, setUp } from './support.ts';

describe('addresses and keys', () => {
  test.each([
    ['https://example.test', 'https://example.test/v1'],
    ['https://example.test/v1/', 'https://example.test/v1'],
    [' https://example.test//v1/chat/completions/ ', 'https://example.test/v1'],
    ['https://example.test/api/paas/v4', 'https://example.test/api/paas/v4'],
    ['https://example.test/v1beta/openai/', 'https://example.test/v1beta/openai'],
    ['https://example.test/compatible-mode', 'https://example.test/compatible-mode/v1'],
    ['https://example.test/api/chat/completions', 'https://example.test/api'],
    ['https://example.test/v1/messages', 'https://example.test/v1'],
  ])('%s is read as %s', (baseUrl, expected) => {
    expect(makeEndpoint({ id: 'p', baseUrl, models: [] }, undefined, 'm').baseUrl).toBe(expected);
  });

  test('a model id may contain slashes, and need not be listed', async () => {
    const { ask, server, models } = await setUp({ model: 'sim/org/name:free' });
    server.models.push({ id: 'org/name:free' });
    expect(await ask()).toMatchObject({ model: 'sim/org/name:free' });
    expect(await models.endpoint('sim/org/name:free')).toMatchObject({
      baseUrl: server.baseUrl,
      modelId: 'org/name:free',
      headers: { authorization: `Bearer ${KEY}` },
    });
  });

  test('a key is read once, until it is forgotten', async () => {
    const { ask, secrets, models, server } = await setUp();
    await ask();
    await secrets.set(providerKeyName('sim'), 'second');
    await ask();
    server.apiKey = 'second';
    models.forgetKeys();
    await ask();
    expect(server.requests.map(({ headers }) => headers.authorization?.slice(7))).toEqual([KEY, KEY, 'second']);
  });

  test('a named environment variable outranks the stored key', async () => {
    const { ask, settings, provider, server } = await setUp({}, { apiKey: 'from-env' });
    vi.stubEnv('SIM_KEY', 'from-env');
    onTestFinished(() => void vi.unstubAllEnvs());
    await settings.set('providers', [{ ...provider, apiKeyEnv: 'SIM_KEY' }]);
    await ask();
    expect(server.rejections).toEqual([]);
  });

  test.each(['openai', 'anthropic'] as const)('an unsaved %s provider can be listed and tested', async (api) => {
    const { models, server } = await setUp({ providers: [] }, { models: ['b', 'a'] });
    const provider = { id: 'new', baseUrl: server.origin, api, models: [] };
    expect(await models.fetchModelIds(provider, ` ${KEY}\r\n`)).toEqual(['a', 'b']);
    await models.test(provider, KEY, 'a');
    await expect(models.test(provider, 'wrong', 'a')).rejects.toMatchObject({ fault: 'bad-key' });
    await expect(models.test(provider, '密钥', 'a')).rejects.toMatchObject({ fault: 'bad-key' });
    await expect(models.test(provider, undefined, 'a')).rejects.toMatchObject({ fault: 'no-key' });
    await expect(models.test(provider, KEY, 'c')).rejects.toMatchObject({ fault: 'unknown-model' });
    const elsewhere = { ...provider, baseUrl: `${server.origin}/docs` };
    await expect(models.fetchModelIds(elsewhere, KEY)).rejects.toMatchObject({ fault: 'wrong-address' });
  });
});

describe('errors', () => {
  test.each([
    [{ status: 402 }, 'no-credit'],
    [{ status: 429, code: 'insufficient_quota' }, 'no-credit'],
    [{ status: 400, message: 'Your credit balance is too low' }, 'no-credit'],
    [{ status: 403 }, 'forbidden'],
    [{ status: 429, message: 'Token limit per minute reached' }, 'rate-limited'],
    [{ status: 502, body: '<html>Bad gateway</html>' }, 'server-error'],
    [{ status: 400, message: 'Model Not Exist' }, 'unknown-model'],
    [{ status: 400, message: 'prompt is too long: 9 tokens > 8 maximum' }, 'too-long'],
    [{ status: 400, message: 'Content Exists Risk' }, 'rejected'],
    [{ status: 301, body: '' }, 'wrong-address'],
    [{ status: 200, body: '<html>Welcome</html>', headers: { 'content-type': 'text/html' } }, 'wrong-address'],
    [{ status: 200, body: '{"error":{"message":"余额不足"}}' }, 'no-credit'],
  ])('%j is %s', async (error, fault) => {
    const { ask, server } = await setUp();
    server.reply({ error });
    await expect(ask()).rejects.toMatchObject({ fault, ref: 'sim/chat' });
  });

  test.each([
    ['', /Set Up Model/],
    ['gone/chat', /gone\/chat.*Set Up Model/],
  ])('model "%s" gets a sentence with the cure', async (model, cure) => {
    const error = await (await setUp({ model })).ask().catch((thrown) => thrown);
    expect(explainModelError(error, 'zh')).toMatch(cure);
    expect(explainModelError(error, 'en')).toMatch(cure);
  });

  test('a key that the service repeats reaches neither chat nor log', async () => {
    const { ask, server, log } = await setUp();
    server.reply({ error: { status: 400, message: `Cannot serve ${KEY} today` } });
    const sentence = explainModelError(await ask().catch((thrown) => thrown), 'en');
    expect(sentence).toContain('Cannot serve *** today');
    expect(log.lines.join()).toContain('Cannot serve *** today');
  });

  test('a server that is down is unreachable', async () => {
    const { ask, server } = await setUp();
    await server.close();
    await expect(ask()).rejects.toMatchObject({ fault: 'unreachable' });
  });
});

describe('pictures and voice', () => {
  test('a picture is described only for a chat model without vision', async () => {
    const { models, server, settings } = await setUp();
    const { path } = picture();
    expect(await models.describePicture(path, never)).toBeUndefined();
    await settings.set('visionModel', 'sim/vision');
    expect(await models.describePicture(path, never, 'ant/vision')).toBeUndefined();
    server.reply('<think>hm</think>A red error dialog.');
    expect(await models.describePicture(path, never)).toBe('A red error dialog.');
    expect(server.requests.map(({ model, messages }) => [model, messages[0]?.images.length])).toEqual([['vision', 1]]);
  });

  test('SILK is transcribed as WAV, once a model is set', async () => {
    const { models, server, settings } = await setUp();
    const path = join(tempFolder(), 'voice.silk');
    const tone = Int16Array.from({ length: 24_000 }, (_, index) => Math.sin(index / 8) * 8000);
    writeFileSync(path, (await encode(Buffer.from(tone.buffer), 24_000)).data);
    expect(await models.transcribe(path, never)).toBeUndefined();
    await settings.set('transcriptionModel', 'sim/transcription');
    expect(await models.transcribe(path, never)).toBe('simulated transcript');
    const { bytes } = server.otherRequests[0]!.body.file as { bytes: Buffer };
    expect(getWavFileInfo(new Uint8Array(bytes)).fmt).toMatchObject({
      sampleRate: 24_000,
      numberOfChannels: 1,
      bitsPerSample: 16,
    });
    expect(bytes.length).toBeGreaterThan(45_000);
  });
});
