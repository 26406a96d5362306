import { toBuffer } from 'qrcode';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { API_KEY, shows, startDesk, type Desk } from './desk.ts';
import type { EditorWindow } from './support/editor-window.ts';

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script> [run](command:workbench.action.closeWindow)';
// WeChat tells no nicknames, so a contact goes by its id.
const GUEST = '<b>eve</b>@im.wechat';
const CART = 'export const total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n';
const QUESTION = 'In tea-shop, why is the total wrong when I order two of the same tea?';
const ANSWER = [
  "`total` in **cart.js** added each line's price once and ignored its quantity. It now multiplies:",
  '```js\nitems.reduce((sum, item) => sum + item.price * item.count, 0);\n```',
  'Two tins at ¥68 now come to ¥136.',
].join('\n\n');

// The tests run in order. The first window leads, and the console is in the second.
let desk: Desk;
let window: EditorWindow;

const page = () => window.webview();
const button = (name: string) => page().getByRole('button', { name, exact: true });
const openTab = (name: string) => page().getByRole('tab', { name }).click();
const choose = (name: string) => page().getByRole('listbox').getByRole('option', { name }).click();
const reads = (text: string) => shows(() => page().locator('body').allInnerTexts(), text);
const call = (name: string, args: object) => ({ toolCalls: [{ name, args }] });
const saved = async () => JSON.parse(await desk.savedSettings());

beforeAll(async () => {
  const settings = { 'wechat.memory.extract': false, 'wechat.reply.maxChars': 'many', 'wechat.allowFrom': [GUEST] };
  desk = await startDesk({ settings });
  const leader = await desk.workbench.openWindow();
  await leader.page.locator('.statusbar-item', { hasText: /WeChat.*Log/i }).waitFor();
  window = await desk.workbench.openWindow(await desk.workbench.createFolder('tea-shop', { 'cart.js': CART }));
  await window.runCommand('WeChat: Open Console');
});
afterAll(() => desk?.close());

test('Overview logs in by QR code, and its self-test names the step that fails', async () => {
  await button('Log In').click();
  await page().getByRole('img', { name: 'QR code' }).waitFor();
  await window.screenshot('console-login');
  await desk.phone.scan();
  await reads('Connected');
  await button('Run Self-Test').click();
  expect(await page().getByRole('status').innerText()).toContain('failed at: Settings, Model turn.');
  await window.screenshot('console-self-test');
});

test('Settings reports a bad value from settings.json, explains a typed one, and saves a good one', async () => {
  await openTab('Settings');
  await choose('Replies');
  await reads('The value in settings.json is not valid');
  const box = page().getByLabel('Reply: Max Chars');
  await box.fill('7');
  await box.press('Enter');
  await reads('>=300');
  await window.screenshot('console-bad-value');
  expect((await saved())['wechat.reply.maxChars']).toBe('many');
  await box.fill('９００');
  await box.press('Enter');
  await expect.poll(saved).toMatchObject({ 'wechat.reply.maxChars': 900 });
});

test('a provider is added with its key, which never comes back and outlasts an edit', async () => {
  await choose('Providers');
  await button('Add Provider').click();
  await page().getByLabel('Name').fill('local');
  await page().getByLabel('Address').fill(desk.model.baseUrl);
  await page().getByLabel('API key').fill(API_KEY);
  await button('Fetch Models').click();
  for (const id of ['chat', 'thinking']) await page().getByLabel('Pick a model…').selectOption(id);
  await window.screenshot('console-provider');
  await button('Save').click();
  await reads('First choice');
  await page().getByLabel('Add a model…').selectOption('local/thinking');
  await expect.poll(saved).toMatchObject({ 'wechat.model': 'local/chat', 'wechat.fallbackModels': ['local/thinking'] });

  await button('Edit').click();
  expect(await page().getByLabel('API key').inputValue()).toBe('');
  desk.model.reply('OK');
  await button('Test').first().click();
  await reads('chat answered.');
  await button('Save').click();
  await reads('Key stored');
  expect(await desk.savedSettings()).not.toContain(API_KEY);
});

test('the desk goes on in the session of the phone, and can write to the phone', async () => {
  await openTab('Chats');
  const edit = { path: 'cart.js', content: CART.replace('item.price', 'item.price * item.count') };
  desk.model.reply(call('read_file', { path: 'cart.js' }), call('write_file', edit), ANSWER);
  desk.phone.send(QUESTION);
  await desk.sees('¥136');
  await choose('In tea-shop');
  desk.model.reply('Yes. An empty cart comes to `0`, since the sum starts there.');
  const box = page().getByRole('textbox', { name: 'Message' });
  await box.fill('Does that still work for an empty cart?');
  await box.press('Enter');
  await reads('since the sum starts there');
  expect(JSON.stringify(await desk.modelIsAsked('empty cart'))).toContain('two of the same tea');

  await box.fill('The fix is in. Try an order.');
  await button('Send to Phone').click();
  await desk.sees('The fix is in');
  expect(desk.timesSeen('sum starts there')).toBe(0);
  await button('Summary and Chat Settings').click();
  expect(await page().getByRole('combobox', { name: 'Model', exact: true }).inputValue()).toBe('local/chat');
  await window.screenshot('console-chats');
});

test('markup in a message, an answer, a name and a file name shows as text, and a picture as a picture', async () => {
  desk.phone.send('/home');
  await desk.sees('Daily');
  desk.model.reply(call('remember', { text: 'Prefers oolong to green tea' }), MARKUP);
  desk.phone.sendImage(await toBuffer('tea'));
  desk.phone.sendFile('<b>menu.txt', 'oolong');
  desk.phone.send(MARKUP);
  await choose('<img src');
  await reads('remember');
  await reads('Sent to the chat');
  const log = page().getByRole('log');
  await log.locator('img[src^="data:image/png"]').waitFor();
  expect(await log.locator('.said .verbatim').last().innerText()).toBe(MARKUP);
  expect(await log.locator('.markdown').innerText()).toBe(MARKUP);
  expect(await log.innerText()).toContain('menu.txt');
  desk.wechat.phone(GUEST).send('Is the shop open?', { to: desk.phone });
  await reads(GUEST);
  await desk.modelIsAsked('Is the shop open?');
  expect(await page().locator('.page :is(a, b, script, img[src="x"])').count()).toBe(0);
  await window.screenshot('console-markup');
  await choose('In tea-shop');
});

test('Memory is reached by keyboard, and draws the curve of the selected memory', async () => {
  await page().getByRole('tab', { name: 'Chats' }).press('ArrowRight');
  await reads('Prefers oolong to green tea');
  expect(await page().getByRole('img', { name: 'Forgetting Curve' }).count()).toBe(1);
});

test('every page fits its panel in each theme and language', async () => {
  const html = page().locator('html');
  const themes = { dark: 'Dark Modern', 'high-contrast': 'Dark High Contrast', light: 'Light Modern' };
  for (const [kind, theme] of Object.entries(themes)) {
    await window.runCommand('Preferences: Color Theme');
    await window.page.getByPlaceholder('Select Color Theme').fill(theme);
    await window.pick(theme);
    await expect.poll(() => page().locator('body').getAttribute('data-vscode-theme-kind')).toBe(`vscode-${kind}`);
    // No language pack is installed, so the test sets the attribute by which the host tells the page its language.
    for (const language of ['zh-cn', 'en']) {
      await html.evaluate((element, lang) => element.setAttribute('lang', lang), language);
      for (const [index, landmark] of ['.bars li', '.details .field', '.curve', '.rows li'].entries()) {
        await page().getByRole('tab').nth(index).click();
        await page().locator(landmark).first().waitFor();
        expect(await html.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
        await window.screenshot(`console-${kind}-${language}-${index}`);
      }
      await reads(language === 'en' ? 'Order of Failover' : '故障切换顺序');
    }
  }
});

test('the walkthrough ticks off what was done, and a draft outlasts hiding the console', async () => {
  await openTab('Chats');
  await page().getByRole('textbox', { name: 'Message' }).fill('Add a test for it');
  await window.runCommand('WeChat: Get Started');
  await expect.poll(() => window.page.locator('.getting-started-step .codicon.complete').count()).toBe(4);
  await window.screenshot('console-walkthrough');
  await window.runCommand('WeChat: Open Console');
  await expect.poll(() => page().getByRole('textbox', { name: 'Message' }).inputValue()).toBe('Add a test for it');
});
