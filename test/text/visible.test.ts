import { afterEach, expect, it, vi } from 'vitest';
import { formatForChat } from '../../src/text/format.ts';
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
  'R1 会把推理放在 <think> 标签里，解析时去掉就行。\n\n下面是三步做法。',
  '先说结论：可以。遇到 </think> 就截断。',
  '推理放在<think>标签里，遇到</think>就截断。',
  '推理在 <think> 和 </think> 之间，形如 <think>...</think>。',
  '可以。<think> 标签里是推理。',
  'Qwen wraps each call in <tool_call>, so look for </tool_call> and parse it.',
  'It starts with <think> when it reasons, and the </think> tag ends that.',
])('delivers the mention in %j', (text) => {
  expect(visibleText(text)).toBe(text);
  expect(visibleText(`<think>plan</think>${text}`)).toBe(text);
  expect(formatForChat(text, 'markdown')).toBe(text);
});

it.each([
  ['好的 <think> 用户想要 </think> 答案', '好的  答案'],
  ['好的<think>用户想要', '好的'],
  ['<think>标签的问题，先想想', ''],
  ['Sure <think> The user wants', 'Sure '],
  ['Let me look <tool_call> {"name": "run"', 'Let me look '],
  ['Let me look <tool_call> read_file', 'Let me look '],
  ['so it is 4 </think> Four.', 'Four.'],
  ['想好了。 </think> 答案', '答案'],
  ['they ask about the </think> tag.\n</think>\nAnswer', 'Answer'],
  ['Use a <think> tag.\n<think>plan</think>Done', 'Use a <think> tag.\nDone'],
])('still hides the leak in %j', (text, expected) => expect(visibleText(text)).toBe(expected));

it('holds back what follows a doubtful tag while the text grows', () => {
  expect(visibleText('好的 <think> 用户想要\n\n再想想', { isGrowing: true })).toBe('好的 ');
  expect(visibleText('放在 <think> 标签里', { isGrowing: true })).toBe('放在 <think> 标签里');
});

it.each(['\u200B', '\uFEFF \u2060\n\u200D', '<think>a</think>\u3164\u00AD'])('takes %j for empty', (text) => {
  expect(visibleText(text)).toBe('');
});

it.each([
  ['Asia/Shanghai', '[2027-01-02 Sat 10:05 +08:00]'],
  ['America/St_Johns', '[2027-01-01 Fri 22:35 -03:30]'],
])('stamps the local time in %s', (zone, stamp) => {
  vi.stubEnv('TZ', zone);
  expect(timeStamp(Date.UTC(2027, 0, 2, 2, 5))).toBe(stamp);
});
