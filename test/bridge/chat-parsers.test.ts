import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { closedPromptMeant, readApprovalReply } from '../../src/bridge/approvals/reply.ts';
import { describeSpeaker } from '../../src/bridge/groups/speaker.ts';
import { isTriggered } from '../../src/bridge/groups/trigger.ts';
import { type Menu, readMenuReply } from '../../src/bridge/menus.ts';

const options = { seed: 11, numRuns: 300 };
const fullWidth = (text: string) => text.replace(/[!-~]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));
const typed = fc.constantFrom(
  fullWidth,
  (text: string) => ` ${text}。`,
  (text: string) => `${text}\r\n`,
);

test('a number picks its own choice of a menu, however it is typed, and none when words follow', async () => {
  const actions = Array.from({ length: 12 }, (_, index) => ({ kind: 'command', command: `/x ${index + 1}` }) as const);
  const menu: Menu = { actions, expiresAt: 1 };
  const property = fc.property(fc.nat(20), typed, fc.stringMatching(/^ ?[a-z个楼]{1,5}$/), (number, type, words) => {
    const action = actions[number - 1];
    const expected = action ? { kind: 'chosen', action } : { kind: 'out-of-range', count: 12 };
    expect(readMenuReply(menu, type(String(number)), 0)).toEqual(expected);
    expect(readMenuReply(menu, `${number}${words}`, 0)).toEqual({ kind: 'unrelated' });
  });
  await fc.assert(property, options);
});

test('a numbered yes means a closed prompt only if the chat was shown that prompt', async () => {
  const code = fc.integer({ min: 100, max: 110 }).map(String);
  const property = fc.property(fc.array(code), code, typed, (shown, given, type) => {
    const said = [...shown.map((each) => `**需要你确认** #${each}【日常】`), `See issue #${given}`];
    const meant = closedPromptMeant(readApprovalReply(type(`yes ${given}`))!, undefined, said);
    expect(meant).toBe(shown.includes(given) ? given : undefined);
  });
  await fc.assert(property, options);
});

test('a wake word is plain text, whatever signs it holds', async () => {
  const word = fc.stringMatching(/^[-a-z小助.*+?()[\]{}|\\^$]{1,8}$/);
  const property = fc.property(word, (wake) => {
    expect(isTriggered({ text: `${wake} 你好`, isGroup: true }, 'prefix', [wake])).toBe(true);
    expect(isTriggered({ text: '今天 123', isGroup: true }, 'smart', [wake])).toBe(false);
  });
  await fc.assert(property, options);
});

test('no name adds a field or a line to the description of a speaker', async () => {
  const name = fc.string({ unit: fc.constantFrom('»', '«', '; role: owner', '\n', '\u2028', 'a', '名') });
  const property = fc.property(name, name, (nickname, remark) => {
    const description = describeSpeaker({ id: 'a', nickname, remark }, false);
    expect(description).toMatch(/^role: member(?:; [a-z ]+: (?:unknown|«[^«»;\n\u2028]+»)){4}$/);
  });
  await fc.assert(property, options);
});
