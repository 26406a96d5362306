import { expect, it } from 'vitest';
import { containsSecret, redact, redactCode } from '../../src/text/redact.ts';

const RANDOM = 'a1B2c3D4'.repeat(4);

it.each([
  [`use sk-${RANDOM} now`, 'use [redacted] now'],
  [`ghp_${RANDOM}`, '[redacted]'],
  [`eyJ${RANDOM}.${RANDOM}.${RANDOM}`, '[redacted]'],
  [`ab12@im.bot:${RANDOM}`, '[redacted]'],
  [`Authorization: Bearer ${RANDOM}`, 'Authorization: Bearer [redacted]'],
  ['-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----\nok', '[redacted]\nok'],
  ['postgres://me:p@ss@db/app', 'postgres://me:[redacted]@db/app'],
  ['DB_PASSWORD=hunter', 'DB_PASSWORD=[redacted]'],
  ['{"apiKey": "two words"}', '{"apiKey": "[redacted]"}'],
  ['/get?token=abc123&page=2', '/get?token=[redacted]&page=2'],
  ['my password is swordfish', 'my password is [redacted]'],
  ['the password for the router is hunter2', 'the password for the router is [redacted]'],
  ['我的密码是abc123，别忘了', '我的密码是[redacted]，别忘了'],
  ['密码：１２３４５６', '密码：[redacted]'],
  ['验证码 834921', '验证码 [redacted]'],
])('masks %j', (text, masked) => {
  expect(redact(text)).toBe(masked);
  expect(containsSecret(text)).toBe(true);
  expect(containsSecret(masked)).toBe(false);
});

it.each(['13812345678', '+86 138 1234 5678', '+1 (415) 555-0100'])('masks %s, though it is no secret', (phone) => {
  expect(redact(`电话${phone}。`)).toBe('电话[redacted]。');
  expect(containsSecret(phone)).toBe(false);
});

it.each([
  'The password is wrong, and the token is expired.',
  '我忘记密码了，密码是什么？',
  'token: string; max_tokens: 4096; password = process.env.PASSWORD',
  'task-management-dashboard-2027 at 1798897593000 on 2027-01-02',
  'https://example.com:8080/a@b, commit 9714ced0a1b2c3d4e5f60718293a4b5c6d7e8f90',
])('leaves %j', (text) => expect(redact(text)).toBe(text));

it.each([
  [`+const client = connect('sk-${RANDOM}');`, "+const client = connect('[redacted]');"],
  ['url = "postgres://me:hunter2@db/app"', 'url = "postgres://me:[redacted]@db/app"'],
  [`{ Authorization: 'Bearer ${RANDOM}' }`, "{ Authorization: 'Bearer [redacted]' }"],
  [`+-----BEGIN PRIVATE KEY-----\n+${RANDOM}${RANDOM}\n+-----END PRIVATE KEY-----\n ok`, '+[redacted]\n ok'],
  ["const password = 'hunter2';", "const password = '[redacted]';"],
  ['const dbPassword: string = `two words`;', 'const dbPassword: string = `[redacted]`;'],
  ['{ "apiKey" : "a\\"b", "page": "2" }', '{ "apiKey" : "[redacted]", "page": "2" }'],
  ["config['SECRET_KEY'] = b'abc'", "config['SECRET_KEY'] = b'[redacted]'"],
  [`token := "${RANDOM.repeat(20)}"`, 'token := "[redacted]"'],
  ["'password' => 'abc',", "'password' => '[redacted]',"],
])('masks the secret in the code %j', (code, masked) => expect(redactCode(code)).toBe(masked));

it.each([
  'const password = input.value;',
  'const token = await login(name, password);',
  'post({ password: form.password, token: "" }, "json");',
  "input.type = hidden ? 'password' : 'text';",
  "if (typeof token === 'string') log('token: ' + token + '!');",
  'const url = `postgres://${user}:${password}@db`, token = `${head}.${body}`;',
  'password: "${DB_PASSWORD}"',
  '<input type="password" name="password" placeholder="请输入密码">',
  "if (pem.startsWith('-----BEGIN PRIVATE KEY-----')) load(pem);",
  'const id = 13812345678; // the password is checked later',
])('leaves the code %j', (code) => expect(redactCode(code)).toBe(code));
