import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { DAY_MS } from '../../src/base/clock.ts';
import { parsePersona, personaMarkdown } from '../../src/features/personas/persona.ts';
import { parseReply } from '../../src/memory/ask.ts';
import { withAbsoluteDates } from '../../src/memory/dates.ts';
import { fromDraft, gist, refusalOf } from '../../src/memory/facts.ts';
import { EXPORT_FORMAT, readItem, readMemoryFile } from '../../src/memory/files.ts';
import { MAX_TAGS, MAX_TEXT_CHARS } from '../../src/memory/memory.ts';
import { ownWords } from '../../src/memory/remarks.ts';
import { datesMentioned, termsOfDate } from '../../src/text/date-terms.ts';
import { tokenize } from '../../src/text/tokenize.ts';

const holds = <T>(property: fc.Property<T>) => fc.assert(property, { seed: 1, numRuns: 200 });
const madeOf = (pieces: string, maxLength = 12) =>
  fc.array(fc.constantFrom(...pieces.split('|')), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const fullWidth = (text: string) => text.replace(/[!-~]/g, (each) => String.fromCharCode(each.charCodeAt(0) + 0xfee0));
const anyText = fc.string({ unit: 'binary' });
const moment = fc.integer({ min: 1e12, max: 3e12 });
const talk = madeOf('我|的|订单|可以|猫|𠮷|OrderService|went| |12|，|.');
const timeTalk = (length: number) =>
  madeOf('明天|下周|周五|上个月|三天后|体检|去了|，| on Friday | next week ', length);

test('texts give the same terms together as apart, and in full width', async () => {
  await holds(
    fc.property(fc.oneof(talk, anyText), talk, (a, b) => {
      expect(tokenize(`${a}\r\n${fullWidth(b)}`)).toEqual({
        words: [...tokenize(a).words, ...tokenize(b).words],
        fragments: [...tokenize(a).fragments, ...tokenize(b).fragments],
      });
    }),
  );
});

test('a written day finds the moment, whatever stands around it', async () => {
  await holds(
    fc.property(moment, talk, (at, around) => {
      const date = new Date(at);
      const [month, day] = [date.getMonth() + 1, date.getDate()];
      const english = date.toLocaleDateString('en', { month: 'long', day: 'numeric' });
      for (const written of [`${month}月${day}号`, `${date.getFullYear()}/${month}/${day}`, english]) {
        expect(datesMentioned(`${around}；${written}；${around}`)).toContain(termsOfDate(at).at(-1));
      }
    }),
  );
});

test('a weekday becomes that day within the coming week', async () => {
  await holds(
    fc.property(moment, fc.nat(6), (at, weekday) => {
      const { date = 0 } = withAbsoluteDates(`周${'日一二三四五六'[weekday]}体检`, at);
      expect(new Date(date).getDay()).toBe(weekday);
      expect(Math.abs(date - at - 3 * DAY_MS)).toBeLessThan(3.6 * DAY_MS);
    }),
  );
});

test('a stored date does not move when the memory is read again later', async () => {
  const clauses = fc.array(fc.constantFrom('明天体检', '下周出差', '周五复查', '周一去了', 'due on Friday', '三天后'));
  await holds(
    fc.property(clauses, moment, moment, (said, at, later) => {
      const { text } = withAbsoluteDates(said.join('，'), at);
      expect(withAbsoluteDates(text, later).text).toBe(text);
    }),
  );
});

test('what is accepted as a memory is still acceptable once it is stored', async () => {
  await holds(
    fc.property(timeTalk(150), moment, (text, at) => {
      fc.pre(!refusalOf({ text }));
      expect(refusalOf(fromDraft({ text }, 'told', at))).toBeUndefined();
    }),
  );
});

test('width, case and a full stop do not change a fact, and a negation does', async () => {
  await holds(
    fc.property(madeOf('芒果|过敏|Mango| |12|很'), (rest) => {
      expect(gist(`${fullWidth(`对${rest}`.toUpperCase())}。`)).toBe(gist(`对${rest}`));
      expect(gist(`对${rest}不`)).not.toBe(gist(`对${rest}`));
    }),
  );
});

test('quoted text is never among the own words', async () => {
  const quote = fc.constantFrom('> 花生过敏', '```\n花生过敏\n```', '「小王：花生过敏」\n- - - - - - -');
  await holds(
    fc.property(talk, quote, fc.constantFrom('\n', '\r\n'), (own, quoted, end) => {
      const words = ownWords(['我搬家了', quoted, own].join(end));
      expect(words).toContain('我搬家了');
      expect(words).not.toContain('花生');
    }),
  );
});

test('a model’s JSON is read through the remarks around it', async () => {
  const remark = madeOf('```|json|好的|\n|: ');
  await holds(
    fc.property(remark, anyText, remark, (before, text, after) => {
      expect(parseReply(before + JSON.stringify({ text }) + after, z.object({ text: z.string() }))).toEqual({ text });
    }),
  );
});

test('any item of a file is left out or fit to store', async () => {
  const odd = fc.oneof(fc.jsonValue(), fc.double(), anyText);
  const fields = ['kind', 'tags', 'importance', 'pinned', 'createdAt', 'occurredAt', 'reviews', 'archivedAt'];
  const item = fc.record({ text: fc.oneof(talk, odd), ...Object.fromEntries(fields.map((field) => [field, odd])) });
  const fit = z.object({
    text: z.string().min(1).max(MAX_TEXT_CHARS),
    tags: z.array(z.string().min(1)).max(MAX_TAGS),
    importance: z.number().min(0).max(1),
    pinned: z.boolean(),
    createdAt: z.int(),
    occurredAt: z.int(),
    reviews: z.int().min(0),
    archivedAt: z.int().nullable(),
  });
  await holds(
    fc.property(fc.oneof(item, odd), (raw) => {
      expect(fit.optional().safeParse(readItem(raw, false, 1)).error).toBeUndefined();
    }),
  );
});

test('values in quotes are read as plain ones', () => {
  const plain = { text: 'Runs', kind: 'event', tags: ['a', 'b'], importance: 0.9, pinned: true, createdAt: 1e12 };
  const quoted = {
    kind: 'Event',
    tags: 'a， b',
    importance: '０.９',
    pinned: 'TRUE',
    createdAt: '2001-09-09T01:46:40Z',
  };
  expect(readItem({ ...plain, ...quoted }, false, 1)).toMatchObject(plain);
});

test('times in seconds are told from a day in early 1970', () => {
  const read = (createdAt: number) => readItem({ text: 'Born', createdAt, occurredAt: 5e6 }, false, 1);
  expect(read(1e9)).toMatchObject({ createdAt: 1e12, occurredAt: 5e9 });
  expect(read(1e12)).toMatchObject({ createdAt: 1e12, occurredAt: 5e6 });
});

test('a faulty or oversized file is refused with its cause', () => {
  const scope = { contactId: 'a', kind: 'chat', key: '', memories: [] };
  const file = (scopes: object[]) => () => readMemoryFile(JSON.stringify({ format: EXPORT_FORMAT, scopes }));
  expect(file([scope, { ...scope, memories: {} }])).toThrow('scopes[1].memories: expected a list');
  expect(file([{ ...scope, memories: Array(500_001).fill(0) }])).toThrow('Split it');
  expect(() => readMemoryFile('['.repeat(2e6))).toThrow('Split it');
});

test('a persona reads back as it was saved, with any line ending', async () => {
  const field = madeOf('船长|a b|⚓|:|#|---').filter(Boolean);
  const prompt = madeOf('Talk.|\n|---|# 标题|name: x').map((text) => `${text.trim()}.`);
  const persona = fc.record({ name: field, emoji: field, summary: field, prompt }, { noNullPrototype: true });
  await holds(
    fc.property(persona, fc.constantFrom('\n', '\r\n', '\r', ' \t\n'), (saved, end) => {
      expect(parsePersona('id', `\uFEFF${personaMarkdown(saved).replaceAll('\n', end)}`)).toEqual({
        id: 'id',
        ...saved,
      });
    }),
  );
});
