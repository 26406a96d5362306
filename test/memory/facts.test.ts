import { expect, test } from 'vitest';
import { withAbsoluteDates } from '../../src/memory/dates.ts';
import { fromDraft, gist, mayBeSameFact } from '../../src/memory/facts.ts';
import { stabilityHours } from '../../src/memory/forgetting.ts';
import { ownWords } from '../../src/memory/remarks.ts';

const wednesday = new Date(2031, 2, 5, 21).getTime();

test('stability follows the published curve', () => {
  const hours = [0.1, 0.5, 0.75, 0.9].map((importance) => stabilityHours({ importance, reviews: 0 }).toFixed(1));
  expect(hours).toEqual(['41.2', '259.3', '819.0', '1632.9']);
});

test.each([
  ['明天体检', '2031-03-06 体检'],
  ['我明天体检', '我2031-03-06 体检'],
  ['用户后天出差，昨晚没睡好', '用户2031-03-07 出差，2031-03-04 晚上没睡好'],
  ['妈妈大后天到', '妈妈2031-03-08 到'],
  ['下周一交房租', '2031-03-10 交房租'],
  ['三天后复查', '2031-03-08 复查'],
  ['十五天后考试，３天前报的名', '2031-03-20 考试，2031-03-02 报的名'],
  ['两个星期前搬家', '2031-02-19 搬家'],
  ['下个月5号交房租', '2031-04-05 交房租'],
  ['上个月换了工作', '2031年02月换了工作'],
  ['去年结婚，明年去日本', '2030年结婚，2032年去日本'],
  ['明日上午开会', '2031-03-06 上午开会'],
  ['周五体检', '2031-03-07 周五体检'],
  ['我星期一三点开会', '我2031-03-10 星期一三点开会'],
  ['周一去了医院，周五复查', '2031-03-03 周一去了医院，2031-03-07 周五复查'],
  ['礼拜天要搬家了', '2031-03-09 礼拜天要搬家了'],
  ['明天体检，周五复查', '2031-03-06 体检，2031-03-07 周五复查'],
  ['周三交报告', '2031-03-05 周三交报告'],
  ['下周出差', '2031-03-10~2031-03-16 出差'],
  ['下周一起吃饭', '2031-03-10~2031-03-16 一起吃饭'],
  ['我上个星期感冒', '我2031-02-24~2031-03-02 感冒'],
  ['这周末爬山', '2031-03-08~2031-03-09 爬山'],
  ['Away next week', 'Away 2031-03-10~2031-03-16'],
  ['Dentist on Friday at 3', 'Dentist on Friday 2031-03-07 at 3'],
  ['Moved on Monday', 'Moved on Monday 2031-03-03'],
  ['笔记本周一送修', '笔记本周一送修'],
  ['Went to the dentist on Monday', 'Went to the dentist on Monday 2031-03-03'],
  ['Promised to call on Monday', 'Promised to call on Monday 2031-03-10'],
  ['妈妈三天后手术', '妈妈2031-03-08 手术'],
  ['Bought a bike on Monday', 'Bought a bike on Monday 2031-03-03'],
  ['Married last year, moving next month', 'Married 2030, moving 2031-04'],
  ['Interview day after tomorrow', 'Interview 2031-03-07'],
  ['Tomorrow I fly', '2031-03-06 I fly'],
  ['Moved two weeks ago', 'Moved 2031-02-19'],
  ['Quit 4 months ago, retiring ten years from now', 'Quit 2030-11, retiring 2041'],
  ['Slept badly last night, flying this afternoon', 'Slept badly 2031-03-04 night, flying 2031-03-05 afternoon'],
  ['合同两周后到期', '合同2031-03-19 到期'],
  ['猫三天前做了绝育', '猫2031-03-02 做了绝育'],
  ['周一刚到北京', '2031-03-03 周一刚到北京'],
  ['下周天气不好', '2031-03-10~2031-03-16 天气不好'],
  ['下周去北京，周三回来', '2031-03-10~2031-03-16 去北京，周三回来'],
  ['下个月31号交房', '2031年04月31号交房'],
  ["I'm getting married on Saturday", "I'm getting married on Saturday 2031-03-08"],
  ['I met her last Friday', 'I met her 2031-02-28'],
  ['Had a party two weeks ago', 'Had a party 2031-02-19'],
  ['I fell and two days ago it swelled', 'I fell and 2031-03-03 it swelled'],
  ["The exam's next Friday", "The exam's 2031-03-14"],
  ["It's last month that I moved", "It's 2031-02 that I moved"],
  ['Dentist Next Friday', 'Dentist 2031-03-14'],
  ['我奶奶三年前去世了', '我奶奶2028年去世了'],
  ['我三天前台式机坏了', '我2031-03-02 台式机坏了'],
  ['大前年毕业', '2028年毕业'],
  ['去年的今天结的婚', '2030年的今天结的婚'],
  ['我两个月前戒了烟', '我2031年01月戒了烟'],
  ['十个月后交房，三年前买的', '2032年01月交房，2028年买的'],
  ['Dentist next Friday, packing tomorrow', 'Dentist 2031-03-14, packing 2031-03-06'],
])('%s is stored as %s', (said, stored) => {
  expect(withAbsoluteDates(said, wednesday).text).toBe(stored);
});

test.each([
  '以后天天跑步',
  '目前天气不错',
  '喜欢《明天会更好》',
  '每周五打球',
  '后天性近视',
  '周一到周五上班',
  '周一三五健身',
  '周六周日休息',
  '周五一般不加班',
  '每周二打球，周四游泳',
  '3月14日周五体检',
  '3月14日，周五体检',
  '一周三次',
  '我三年前端经验',
  '3月前交稿',
  '周一买的手机',
  '周五放假了',
  '周一感冒发烧，请了假',
  '黑色星期五买了电脑',
  '我喜欢读这本周刊',
  'I quit on Monday',
  'I bought tickets for the concert on Saturday',
  'I play tennis on Saturday mornings',
  'The team meets on Monday',
  'Her last week at work',
  '我2018年结婚，两年后有了女儿',
  '第一针是3月打的，一个月后打第二针',
  '这个药开封后，三个月后就不能用了',
  '机票要在一个月前订',
  '95年后出生的',
  '我三年前的今天结的婚',
  '2-3年前去过日本',
  '我爸三年前列腺炎',
  'I got married 5 years ago today',
  'Moved 2 or 3 years ago',
  'Moved twenty five years ago',
  'Moved two to three years ago',
  'Moved 1 year and 3 months ago',
  'I love Last Friday Night by Katy Perry',
  'Moved more than 10 years ago',
  'My favorite movie is Last Night in Soho',
  "Tom's last night in town",
  'I take this evening class',
  '2030年前退休',
  '毕业两年后出国',
  '一周前后到货',
  'It rained on the last night',
  '这周围很吵',
  '本周期的目标',
  '查一下周杰伦',
  'Gym on Fridays',
  'Always late on Monday',
  'Dentist on Friday, March 14',
  '我喜欢今日头条',
  '我在玩明日方舟',
  '后天免疫',
  '我今年30岁',
  '以前年轻',
  '周五不发版',
  '车周三限行',
  '女儿周六上钢琴课',
  '最讨厌星期一',
  '同事叫周一鸣',
  '周天成是球员',
  '线下周末活动',
  '吃药三天后不能喝酒',
  '发版两天前冻结代码',
  'No deploys on Friday',
  'Reads USA Today',
  'Payday is last Friday of each month',
  'My last week at Acme is in June',
  'Quit twenty-two days ago',
])('%s names no day', (said) => {
  expect(withAbsoluteDates(said, wednesday)).toEqual({ text: said, date: undefined });
});

test.each([
  ['对芒果过敏', '我对芒果过敏。'],
  ['用户喜欢猫', '我很喜欢猫！'],
  ["I'm allergic to mango", 'The user is allergic to ｍａｎｇｏ.'],
])('%s is restated by %s', (a, b) => {
  expect(gist(a)).toBe(gist(b));
});

test.each([
  ['对芒果过敏', '对芒果不过敏'],
  ['对芒果过敏', '对花生过敏'],
  ['Ann owes Bob', 'Bob owes Ann'],
  ['剂量 1.5 片', '剂量 15 片'],
  ['Writes C#', 'Writes C'],
  ['Blood type A', 'Blood type'],
])('%s is not %s', (a, b) => {
  expect(gist(a)).not.toBe(gist(b));
});

const believed = (a: string, b: string, importance = 0.95) =>
  mayBeSameFact(fromDraft({ text: a, importance }, 'told', 0), fromDraft({ text: b }, 'extracted', 0));

test('a model is believed about a word in the place of another only when the memory can fade', () => {
  expect(believed('我对芒果过敏', '用户对花生过敏')).toBe(false);
  expect(believed('Is allergic to mango', 'Is allergic to peanuts')).toBe(false);
  expect(believed('喜欢喝咖啡', '爱喝咖啡', 0.7)).toBe(true);
});

test('a model is not believed when negations or numbers differ', () => {
  expect(believed('对芒果过敏', '吃芒果会过敏')).toBe(true);
  expect(believed('对芒果过敏', '对芒果不过敏')).toBe(false);
  expect(believed('Lives on floor 3', 'Lives on floor 4')).toBe(false);
});

test.each([
  '你好',
  '好的，谢谢！',
  'ok thanks',
  '哈哈哈[捂脸]',
  '现在几点？',
  'https://example.com/a',
  '> 我对花生过敏',
])('%s is not worth a call', (text) => {
  expect(ownWords(text)).toBeUndefined();
});

test.each(['我吃素', '我30岁', '明天体检', '你知道我对芒果过敏吗', 'I moved to Leeds'])(
  '%s is worth a call',
  (text) => {
    expect(ownWords(text)).toBe(text);
  },
);
