import { afterEach, expect, it, vi } from 'vitest';
import { timeStamp } from '../../src/text/stamp.ts';
import { visibleText } from '../../src/text/visible.ts';

const HIDDEN = [
  '<think>plan ``` more</think>',
  '<Thinking>plan</Thinking>',
  '◁think▷plan◁/think▷',
  '<tool_call>run<arg_key>a</arg_key><arg_value>b</arg_value></tool_call>',
  '<function_calls><invoke name="run"></invoke></function_calls>',
  '<function=run><parameter=a>b</parameter></function>',
  '<｜DSML｜function_calls><｜DSML｜invoke name="run">b</｜DSML｜invoke></｜DSML｜function_calls>',
  '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>run<｜tool▁sep｜>{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
  '<|tool_calls_section_begin|><|tool_call_begin|>functions.run:0<|tool_call_end|><|tool_calls_section_end|>',
  '<｜end▁of▁sentence｜>',
];

afterEach(() => void vi.unstubAllEnvs());

it.each(HIDDEN)('hides %s, also while it is being written', (markup) => {
  expect(visibleText(`Before. ${markup}After.`)).toBe('Before. After.');
  for (let length = 2; length <= markup.length; length++) {
    expect(visibleText(`Before. ${markup.slice(0, length)}`)).toBe('Before. ');
  }
});

it.each([
  ['plan</think>\n\nAnswer', 'Answer'],
  ['<think>plan</think>Answer</think>', 'Answer'],
  ['[2027-01-02 Sat 13:45 +08:00] Hi\n[2027-01-02 Sat 13:46 +08:00] there', 'Hi\nthere'],
  ['<think>a</think>[2027-01-02 Sat 13:45 +08:00] Hi', 'Hi'],
  ['<think>a</think>\n ', ''],
])('cleans %j', (text, expected) => expect(visibleText(text)).toBe(expected));

it.each([
  'Use `<think>` and ``</think>``.',
  '```xml\n<tool_call>a</tool_call>\n[2027-01-02 Sat 13:45 +08:00] log\n```\nDone',
  '```\n<think>still open',
  'Sent at [2027-01-02 Sat 13:45 +08:00].',
  'List<T> where a <| b and a <',
  'True if a<t',
])('keeps %j', (text) => expect(visibleText(text)).toBe(text));

it.each([
  ['Asia/Shanghai', '[2027-01-02 Sat 10:05 +08:00]'],
  ['America/St_Johns', '[2027-01-01 Fri 22:35 -03:30]'],
])('stamps the local time in %s', (zone, stamp) => {
  vi.stubEnv('TZ', zone);
  expect(timeStamp(Date.UTC(2027, 0, 2, 2, 5))).toBe(stamp);
});
