import { expect, test, vi } from 'vitest';
import { readAhead } from '../../src/app/login-secret.ts';
import { memorySecrets } from '../support/basics.ts';

test('the early read serves the first get only', async () => {
  const stored = memorySecrets();
  await stored.set('login', 'old');
  const secrets = readAhead(stored, 'login');
  await stored.set('login', 'new');
  expect([await secrets.get('login'), await secrets.get('login')]).toEqual(['old', 'new']);
});

test('a change outranks the early read', async () => {
  const stored = memorySecrets();
  const changed = readAhead(stored, 'login');
  await changed.set('login', 'new');
  expect(await changed.get('login')).toBe('new');
  const deleted = readAhead(stored, 'login');
  await deleted.delete('login');
  expect(await deleted.get('login')).toBeUndefined();
});

test('an early read that failed is tried again', async () => {
  const stored = memorySecrets();
  await stored.set('login', 'token');
  vi.spyOn(stored, 'get').mockRejectedValueOnce(new Error('The keychain is locked'));
  expect(await readAhead(stored, 'login').get('login')).toBe('token');
});
