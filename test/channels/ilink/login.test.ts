import { expect, onTestFinished, test } from 'vitest';
import { MINUTE_MS } from '../../../src/base/clock.ts';
import type { LoginState } from '../../../src/channels/ilink/login.ts';
import { connected, setUp } from './harness.ts';

function begin({ channel }: Awaited<ReturnType<typeof setUp>>) {
  const login = channel.newLogin();
  const states: LoginState[] = [];
  const cancelled = new AbortController();
  login.onChange((state) => states.push(state));
  onTestFinished(() => cancelled.abort());
  const reaches = (state: Partial<LoginState>) => expect.poll(() => login.state).toMatchObject(state);
  return { login, states, cancelled, reaches, result: login.run(cancelled.signal) };
}

test.each([false, true, 'no-host'] as const)(
  'a scan gives credentials and stores nothing (redirect: %s)',
  async (redirect) => {
    const world = await setUp({ speed: 20 });
    const { result, states } = begin(world);
    await world.phone.scan(undefined, { redirect });
    expect(await result).toEqual(world.phone.credentials);
    expect(states[1]).toEqual({ step: 'waiting', qrText: world.sim.qrTexts[0] });
    expect(states.slice(-2)).toEqual([{ step: 'scanned' }, { step: 'confirmed' }]);
    expect(await world.secrets.get('login')).toBeUndefined();
  },
);

test.each(['need_verifycode', 'confirmed_but_need_verifycode'] as const)('%s asks for the PIN', async (pinStatus) => {
  const world = await setUp({ speed: 5 });
  const { login, result, reaches } = begin(world);
  await world.phone.scan(undefined, { pin: '042917', pinStatus, redirect: true });
  await reaches({ step: 'needs-pin', wrong: false });
  for (const wrong of ['42917', 'abc', '', '1&x=2']) {
    login.submitPin(wrong);
    await reaches({ step: 'needs-pin', wrong: true });
  }
  login.submitPin(' ０４２ ９１７\n');
  expect(await result).toEqual(world.phone.credentials);
  expect(world.sim.calls('get_qrcode_status').at(-1)?.url).not.toContain('verify_code');
});

test('too many wrong PINs bring a fresh code', async () => {
  const world = await setUp({ speed: 5 });
  const { login, result, reaches } = begin(world);
  await world.phone.scan(undefined, { pin: true });
  for (let tries = 0; tries < 3; tries++) {
    await reaches({ step: 'needs-pin' });
    login.submitPin('000000');
  }
  await reaches({ step: 'waiting', renewed: 'blocked' });
  await world.phone.scan();
  expect(await result).toEqual(world.phone.credentials);
});

test('an expired code is replaced twice, and then the login ends', async () => {
  const world = await setUp();
  const { login, result, states } = begin(world);
  for (let codes = 1; codes <= 3; codes++) {
    await expect.poll(() => world.sim.qrTexts.length).toBe(codes);
    await world.serviceClock.advance(2 * MINUTE_MS);
  }
  expect([await result, login.state]).toEqual([undefined, { step: 'expired' }]);
  expect(states).toContainEqual({ step: 'waiting', qrText: world.sim.qrTexts[2], renewed: 'expired' });
});

test('a phone that is bound already keeps its account', async () => {
  const world = await connected({ speed: 5 });
  const { login, result } = begin(world);
  await world.phone.scan();
  expect([await result, login.state, world.state()]).toEqual([undefined, { step: 'already-bound' }, 'connected']);
});

test('unknown statuses and passing faults are waited through', async () => {
  const world = await setUp({ speed: 20 });
  world.sim.faults.unknownQrStatus = 'confirmed_later';
  for (const mishap of ['reset', '403', '5xx'] as const) world.sim.faults.next('get_qrcode_status', mishap);
  const { result } = begin(world);
  await world.phone.scan();
  expect(await result).toEqual(world.phone.credentials);
});

test.each(['get_bot_qrcode', 'get_qrcode_status'] as const)(
  'a lasting fault of %s fails with its cause',
  async (endpoint) => {
    const world = await setUp({ speed: 20 });
    world.sim.faults.next(endpoint, '5xx', Infinity);
    const { login, result } = begin(world);
    expect([await result, login.state]).toEqual([undefined, { step: 'failed', cause: expect.stringContaining('502') }]);
  },
);

test('a login can be cancelled while it waits for the PIN', async () => {
  const world = await setUp();
  const { login, result, reaches, cancelled } = begin(world);
  await world.phone.scan(undefined, { pin: true });
  await reaches({ step: 'needs-pin' });
  cancelled.abort();
  expect([await result, login.state, world.clock.pendingTimers]).toEqual([undefined, { step: 'cancelled' }, 0]);
});
