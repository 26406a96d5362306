import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnswer, readApprovalReply } from '../../src/bridge/approvals/reply.ts';

const YES = ['允许', '同意', '好', '好的', '可以', '行', 'y', 'yes', 'ok'];

test.for([...YES, 'OK', 'Ｙｅｓ', ' 好的。', 'ok!'])('%s approves once', (text) => {
  expect(readApprovalReply(text)).toMatchObject({ choice: 'once', code: undefined });
});

test('an approving word with any other word beside it approves nothing', async () => {
  const word = fc.stringMatching(/^[a-z不别吗]{1,8}$/);
  const property = fc.property(fc.constantFrom(...YES), word, fc.boolean(), (yes, other, first) => {
    expect(readApprovalReply(first ? `${other} ${yes}` : `${yes} ${other}`)).toBeUndefined();
  });
  await fc.assert(property, { seed: 7 });
});

const prompt = {
  code: '123',
  sessionId: 'a',
  shownAt: 100,
  confirmed: true,
  ambiguous: false,
  overtaken: false,
  paused: false,
};
const yes = { text: 'yes', writtenAt: 200, sessionId: 'a', quoted: undefined };

test.for([
  ['a plain yes', {}, {}, 'answer'],
  ['a prompt that is still held', { shownAt: undefined }, {}, 'ask-again'],
  ['a yes from before the prompt', {}, { writtenAt: 99 }, 'ask-again'],
  ['an unconfirmed prompt', { confirmed: false }, {}, 'ask-again'],
  [
    'an unconfirmed prompt and a quote of its session',
    { confirmed: false },
    { quoted: 'an older answer' },
    'ask-again',
  ],
  ['an unconfirmed prompt and its code', { confirmed: false }, { text: 'yes 123' }, 'answer'],
  ['another code', {}, { text: 'yes 124' }, 'ask-again'],
  ['a prompt beside one that the desk closed', { ambiguous: true }, {}, 'ask-again'],
  ['a yes that quotes another session', {}, { sessionId: 'b', quoted: 'Shall I?' }, 'unrelated'],
  ['a yes that quotes the prompt', { ambiguous: true }, { quoted: 'Approval needed #123' }, 'answer'],
  ['a yes that quotes an older prompt', {}, { quoted: 'Approval needed #456' }, 'ask-again'],
  ['a casual yes after another session has spoken', { overtaken: true }, { sessionId: 'b' }, 'unrelated'],
  [
    'a formal yes after another session has spoken',
    { overtaken: true },
    { sessionId: 'b', text: '「允许」' },
    'answer',
  ],
  ['a yes to a paused prompt', { paused: true }, { text: 'yes 123' }, 'ask-again'],
  ['words that crossed the prompt', {}, { text: 'wait', writtenAt: 99 }, 'guidance'],
  ['a picture', {}, { text: '' }, 'ask-again'],
  ['other words for another session', {}, { text: 'hello', sessionId: 'b' }, 'unrelated'],
] as const)('%s', ([, ofPrompt, ofAnswer, kind]) => {
  expect(readAnswer([{ ...prompt, ...ofPrompt }], { ...yes, ...ofAnswer }).kind).toBe(kind);
});
