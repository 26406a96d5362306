import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test } from 'vitest';
import { Http } from '../../src/net/http.ts';
import { type Network, systemNetwork } from '../../src/net/public-network.ts';
import { pageParser } from '../../src/tools/web/browse.ts';
import { fetchTool } from '../../src/tools/web/fetch-tool.ts';
import { TestClock } from '../support/clock.ts';
import { article, html, redirect, startWeb } from '../support/simulated-web.ts';
import { fullAuto, project, untilTestEnds } from './support.ts';

const PUBLIC = '93.184.216.34';

/** Names resolve from a table, and every connection goes to the simulated web, whatever address it was meant for. */
async function internet({ maxPages = 50, viaProxy = false, confined = false, privateOrigins = [] as string[] } = {}) {
  const web = await startWeb({ '/': article('Tides', ['The moon pulls the sea.', 'Twice a day.']) });
  const names: Record<string, string[]> = { 'site.test': [PUBLIC] };
  const dialled: string[] = [];
  const network: Network = {
    resolve: async (name) => names[name] ?? [],
    connector: (addresses) => (_target, done) => {
      dialled.push(...addresses);
      const socket = connect(Number(new URL(web.url).port), '127.0.0.1', () => done(null, socket));
    },
  };
  const http = new Http(() => (viaProxy ? { proxy: web.url } : {}), {}, { network });
  onTestFinished(() => http.close());
  const clock = new TestClock();
  const parser = pageParser({ clock, closing: untilTestEnds() });
  const tool = fetchTool({ http, clock, parser, maxPages: () => maxPages, privateOrigins: () => privateOrigins });
  const { call, transcript } = await project({ ...fullAuto, confined, extraTools: [tool] });
  const fetch = (url: string, part?: number) => {
    transcript.append({ type: 'user', at: 0, inboxId: 0, text: url });
    return call('fetch_url', { url, part });
  };
  return {
    web,
    names,
    dialled,
    clock,
    fetch,
    text: async (path: string, part?: number) => (await fetch(`http://site.test${path}`, part)).text,
  };
}

test('a page gives its title and paragraphs, without menus and scripts', async () => {
  const { text, dialled } = await internet();
  expect((await text('/')).split('\n').slice(1)).toEqual(['Tides', '', 'The moon pulls the sea.', 'Twice a day.']);
  expect(dialled).toEqual([PUBLIC]);
});

test('the declared charset is used, from the header or the page, also when compressed', async () => {
  const { text, web } = await internet();
  web.routes['/header'] = html(iconv.encode('<p>潮汐由月亮引起</p>', 'gbk'), '; charset=GB2312');
  web.routes['/meta'] = html(iconv.encode('<meta charset="big5"><p>潮汐與月亮</p>', 'big5'), '');
  web.routes['/gzip'] = {
    headers: { 'content-type': 'application/json', 'content-encoding': 'gzip' },
    body: gzipSync('{"潮":1}'),
  };
  expect(await text('/header')).toContain('潮汐由月亮引起');
  expect(await text('/meta')).toContain('潮汐與月亮');
  expect(await text('/gzip')).toContain('{"潮":1}');
});

test('a long page comes in parts from one download, up to 100,000 characters, and counts as one page', async () => {
  const { text, web } = await internet({ maxPages: 1 });
  web.routes['/long'] = { headers: { 'content-type': 'text/plain' }, body: `${'a'.repeat(99_997)}ENDbeyond` };
  expect(await text('/long')).toMatch(/a\n\[part 1 of 8; go on with part=2]$/);
  expect(await text('/long', 8)).toMatch(/END\n\[part 8 of 8; the page is cut at 100000 characters]$/);
  expect(await text('/long', 9)).toBe('The page ends with part 8.');
  expect(await text('/')).toContain('has had its 1 pages');
  expect(web.paths()).toEqual(['/long']);
});

test('what cannot be read is a failure that names its cause', async () => {
  const { text, web, fetch, clock } = await internet();
  const huge = Buffer.alloc(3 * 2 ** 20 + 1, 'a');
  Object.assign(web.routes, {
    '/huge': html(huge),
    '/packed': { headers: { 'content-encoding': 'gzip' }, body: gzipSync(huge) },
    '/zip': { headers: { 'content-type': 'application/zip' }, body: 'PK' },
    '/app': html('<html><body><script>render()</script></body></html>'),
    '/loop': redirect('/loop'),
    '/ftp': redirect('ftp://site.test/'),
    '/slow': () => void clock.advance(20_000),
  });
  expect(await fetch('http://site.test/gone')).toEqual({ failed: true, text: 'site.test answered with HTTP 404.' });
  expect(await text('/huge')).toContain('3 MB');
  expect(await text('/packed')).toContain('3 MB');
  expect(await text('/zip')).toContain('application/zip');
  expect(await text('/app')).toContain('no text');
  expect(await text('/loop')).toContain('redirects too many times');
  expect(await text('/ftp')).toContain('must start with https://');
  expect(await text('/slow')).toContain('longer than 20 s');
});

const PRIVATE_V4 = [
  '10.0.0.8',
  '172.16.0.8',
  '192.168.0.8',
  '127.0.0.8',
  '169.254.0.8',
  '100.64.0.8',
  '0.0.0.0',
  '224.0.0.8',
];
const PRIVATE_V6 = ['::1', '::', 'fe80::8', 'fd00::8', '::ffff:10.0.0.8', '::a00:8', '64:ff9b::a00:8'];

test.each([...PRIVATE_V4, ...PRIVATE_V6])(
  '%s is refused as a literal, behind a name, beside a public address and after a redirect',
  async (address) => {
    const { fetch, text, names, web, dialled } = await internet();
    Object.assign(names, { 'inner.test': [address], 'mixed.test': [PUBLIC, address] });
    web.routes['/hop'] = redirect('http://inner.test/');
    for (const host of [address.includes(':') ? `[${address}]` : address, 'inner.test', 'mixed.test']) {
      expect((await fetch(`http://${host}/`)).text).toContain('only public ones');
    }
    expect(dialled).toEqual([]);
    expect(await text('/hop')).toContain('only public ones');
    expect(dialled).toEqual([PUBLIC]);
  },
);

test("a proxy's stand-in address counts as public only behind a name", async () => {
  const { fetch, text, names } = await internet();
  names['site.test'] = ['198.18.0.8'];
  expect(await text('/')).toContain('The moon');
  expect((await fetch('http://198.18.0.8/')).text).toContain('only public ones');
});

test('a proxy is asked for public names only', async () => {
  const { fetch, names, web } = await internet({ viaProxy: true });
  names['inner.test'] = ['10.0.0.8'];
  expect((await fetch('http://inner.test/')).text).toContain('only public ones');
  expect(web.requests).toEqual([]);
});

test("the owner's private origins are closed to a guest", async () => {
  const own = await startWeb({ '/': article('Wiki', ['Inside.']) });
  const privateOrigins = [own.url];
  expect((await (await internet({ privateOrigins, confined: true })).fetch(own.url)).text).toContain('Only public');
  expect((await (await internet({ privateOrigins })).fetch(own.url)).text).toContain('Inside.');
});

test("the system's connector goes to the addresses it is given, without resolving the name", async () => {
  const web = await startWeb({ '/': html('reached') });
  const network: Network = {
    resolve: async () => [PUBLIC],
    connector: (_addresses, trust) => systemNetwork.connector(['127.0.0.1'], trust),
  };
  const http = new Http(() => ({}), {}, { network });
  onTestFinished(() => http.close());
  const response = await http.request(web.url.replace('127.0.0.1', 'site.test'), { publicOnly: true });
  expect(await response.text()).toBe('reached');
});
