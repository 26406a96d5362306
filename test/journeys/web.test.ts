import { expect, test } from 'vitest';
import { article, html, resultPages } from '../support/simulated-web.ts';
import { startToolWorld } from './plugins-support.ts';

test('a search result can be read without asking, and any other address asks first', async () => {
  const { web, use } = await startToolWorld();
  web.routes['/bing/search'] = resultPages.bing(`${web.url}/tides`);
  web.routes['/tides'] = web.routes['/other'] = article('Tides', ['The moon pulls the sea.']);
  expect(await use('web_search', { query: '潮汐 & moon#1' })).toContain(
    `1. Tides & moon\n${web.url}/tides\nFrom Bing\n\n[`,
  );
  expect(web.requests[0]?.url.searchParams.get('q')).toBe('潮汐 & moon#1');
  expect(await use('fetch_url', { url: `${web.url}/tides` })).toContain('The moon pulls');
  expect(await use('fetch_url', { url: `${web.url}/other` }, { approve: true })).toContain('The moon pulls');
});

test('the engines are tried in turn, and a failure is reported as one', async () => {
  const { web, use } = await startToolWorld();
  web.routes['/bing/search'] = ({ response }) => void response.destroy();
  web.routes['/360/s'] = html('<p>Prove that you are human</p>');
  expect(await use('web_search', { query: 'tides' })).toMatch(
    /^The search failed.*\nbing: .*failed.*\n360: no results\nbaidu: .*404/,
  );
  expect(web.paths()).toEqual(['/bing/search', '/bing/search', '/360/s', '/baidu/s']);
  web.routes['/baidu/s'] = resultPages.baidu('https://tides.test/b');
  expect(await use('web_search', { query: 'tides' })).toContain('1. Tides & moon\nhttps://tides.test/b\nFrom Baidu');
  web.routes['/360/s'] = resultPages['360']('https://tides.test/s');
  expect(await use('web_search', { query: 'tides' })).toContain('1. Tides & moon\nhttps://tides.test/s\nFrom 360');
});

test('SearXNG and keyed APIs answer where configured, twice a turn', async () => {
  const { web, use, configure, secrets, model, ask } = await startToolWorld();
  const json = (value: object) => ({ body: JSON.stringify(value) });
  const url = 'https://tides.test/';
  web.routes['/searxng/search'] = json({ results: [{ title: 'T', url, content: 'by searxng' }] });
  web.routes['/tavily/search'] = json({ results: [{ title: 'T', url, content: 'by tavily' }] });
  web.routes['/bocha/v1/web-search'] = json({
    data: { webPages: { value: [{ name: 'T', url, snippet: 'by bocha' }] } },
  });
  for (const engine of ['tavily', 'bocha', 'searxng']) {
    configure({ 'web.searchEngines': [{ engine, baseUrl: `${web.url}/${engine}` }] });
    await secrets.set(`search.${engine}.key`, `${engine}-key`);
    expect(await use('web_search', { query: 'tides' })).toContain(`by ${engine}`);
  }
  expect(web.requests.map(({ request }) => request.headers.authorization)).toEqual([
    'Bearer tavily-key',
    'Bearer bocha-key',
    undefined,
  ]);

  model.reply({ toolCalls: ['a', 'b', 'c'].map((query) => ({ name: 'web_search', args: { query } })) }, 'Done.');
  await ask('search a lot');
  expect(model.requests.at(-1)?.toolResults[2]?.text).toContain('has had its 2 searches');
  expect(web.requests).toHaveLength(5);
});

test('the default tools take under 700 bytes of a request, and drawing is not among them', async () => {
  const { model, toolNames } = await startToolWorld();
  expect(await toolNames()).not.toContain('generate_image');
  const tools = model.requests[0]!.body.tools as { function: { name: string } }[];
  const own = tools.filter((tool) => ['web_search', 'fetch_url', 'send_voice'].includes(tool.function.name));
  expect(own).toHaveLength(3);
  expect(JSON.stringify(own).length).toBeLessThan(700);
});
