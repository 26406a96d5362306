import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseRoute } from '../../src/net/proxy.ts';

const PROXY = 'http://proxy.example:8080';

test.each([
  ['https://a.example', { proxy: PROXY }, { HTTPS_PROXY: 'http://other.example' }, PROXY],
  ['https://a.example', { proxy: '' }, { HTTPS_PROXY: PROXY, http_proxy: 'http://other.example' }, PROXY],
  ['https://a.example', {}, { http_proxy: 'proxy.example:8080' }, PROXY],
  ['https://a.example', {}, { ALL_PROXY: 'socks5h://proxy.example:1080' }, 'socks5://proxy.example:1080'],
  ['http://a.example', {}, { HTTPS_PROXY: PROXY }, undefined],
  ['http://localhost:11434', { proxy: PROXY }, {}, undefined],
  ['http://127.0.0.2', { proxy: PROXY }, {}, undefined],
  ['http://[::1]', { proxy: PROXY }, {}, undefined],
  ['https://a.example', { proxy: PROXY, noProxy: ['b.example'] }, { NO_PROXY: 'a.example' }, PROXY],
  ['https://a.example', { proxy: PROXY, noProxy: [] }, { NO_PROXY: 'b.example, a.example' }, undefined],
])('%s with %j and %j goes through %s', (url, settings, env, address) => {
  const expected = address ? { via: 'proxy', address, strictSSL: true } : { via: 'direct' };
  expect(chooseRoute(new URL(url), settings, env)).toEqual(expected);
});

test.each([
  ['*', 'https://a.example', 'direct'],
  ['A.example', 'https://api.a.example', 'direct'],
  ['*.a.example', 'https://api.a.example', 'direct'],
  ['.a.example:443', 'https://a.example', 'direct'],
  ['192.0.2.0/24', 'http://192.0.2.7:8000', 'direct'],
  ['2001:db8::1', 'http://[2001:db8::1]', 'direct'],
  ['a.example', 'https://data.example', 'proxy'],
  ['a.example:8443', 'https://a.example', 'proxy'],
  ['192.0.2.0/24', 'http://198.51.100.1', 'proxy'],
  ['192.0.2.0/99', 'http://192.0.2.7', 'proxy'],
  ['', 'https://a.example', 'proxy'],
])('the exception %j sends %s by the %s route', (exception, url, via) => {
  expect(chooseRoute(new URL(url), { proxy: PROXY, noProxy: [exception] }, {}).via).toBe(via);
});

test('an exception covers a host and its subdomains, and no host that only ends like it', async () => {
  const label = fc.stringMatching(/^[a-w][a-z]{0,8}$/);
  const property = fc.property(label, label, fc.constantFrom('', '.', '*.'), fc.string(), (name, more, start, junk) => {
    const noProxy = [`${junk}/`, ` ${start}${name}.EXAMPLE `];
    const routeTo = (host: string) => chooseRoute(new URL(`https://${host}`), { proxy: PROXY, noProxy }, {}).via;
    const hosts = [`${name}.example`, `${more}.${name}.example`, `${more}${name}.example`];
    expect(hosts.map(routeTo)).toEqual(['direct', 'direct', 'proxy']);
  });
  await fc.assert(property, { seed: 10 });
});
