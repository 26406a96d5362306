import type { Language } from '../../base/language.ts';
import type { WhenProblem } from '../../schedule/when.ts';
import { shortTime } from '../../text/local-time.ts';

/** Without `now` it gives the whole date, for a message that may be held and read days later. */
const dated =
  (weekdays: string) =>
  (at: number, now = 0): string =>
    `${shortTime(at, now)} ${weekdays.split(' ')[new Date(at).getDay()]}`;

const zh = {
  time: dated('周日 周一 周二 周三 周四 周五 周六'),
  reminder: '提醒',
  late: (due: string) => `原定 ${due}，当时电脑休眠或桥接未运行，现在补上。`,
  projectNotOpen: (name: string) =>
    `这次没有运行：没有打开名为“${name}”的项目。请在 VS Code 中打开它，或修改 wechat.jobs。`,
  scheduled: (title: string) => `⏰ 已安排：${title}`,
  next: (time: string) => `下次 ${time}`,
  risk: {
    next: '微信只允许我在你上一条消息之后的 24 小时内发消息。请在它运行前的一天内给我发条消息，否则结果要等你下次发消息时才能送达。',
    later: '如果你超过 24 小时没发消息，或我已连发 10 条，最新一次的结果要等你下次发消息时才能送达。',
  },
  manage: '发送 /jobs 可暂停或删除。',
  states: { paused: '已暂停', running: '运行中', sending: '正在发送', held: '结果已暂存，等手机发来下一条消息' },
  cannotRun: {
    'unknown-contact': '无法运行：还没有这个聊天',
    'not-allowed': '无法运行：这个聊天没有权限',
    'unknown-project': '无法运行：它的项目没有打开',
  },
  when: {
    unreadable: '看不懂这个时间。可以写 20m、09:00、2030-01-31 09:00，或五段的 cron 表达式，如 0 9 * * 1-5。',
    'unknown-zone': '没有这个时区。请写成 Asia/Shanghai 这样的名称。',
    past: '这个时间已经过去了。',
    never: '这个 cron 表达式永远不会触发。',
  },
  tooOften: (minutes: number) => `太频繁了：两次运行至少要相隔 ${minutes} 分钟。`,
  tooMany: (count: number) => `一个聊天最多有 ${count} 个定时任务。请先用 /jobs 删除一个。`,
  badText: (chars: number) => `任务内容不能为空，也不能超过 ${chars} 个字。`,
  notYours: '这个定时任务是别人建的，只有本人或管理员能暂停、恢复或删除。',
  gone: '这个定时任务已经不存在了。',
  inSettings: '这个任务来自设置 wechat.jobs，请在那里删除。这里可以暂停它。',
};

const en: typeof zh = {
  time: dated('Sun Mon Tue Wed Thu Fri Sat'),
  reminder: 'Reminder',
  late: (due) => `Late: this was due ${due}, when the computer was asleep or the bridge was off.`,
  projectNotOpen: (name) =>
    `This run was skipped: no open project is called "${name}". Open it in VS Code, or change wechat.jobs.`,
  scheduled: (title) => `⏰ Scheduled: ${title}`,
  next: (time) => `next ${time}`,
  risk: {
    next: 'WeChat takes my messages only for 24 hours after your last one. Write to me in the day before this runs, or its result is held until you do.',
    later:
      'After 24 hours without a message from you, or 10 in a row from me, the newest result is held until you write.',
  },
  manage: '/jobs pauses or deletes it.',
  states: {
    paused: 'paused',
    running: 'running',
    sending: 'being sent',
    held: 'result held until the next message from the phone',
  },
  cannotRun: {
    'unknown-contact': 'cannot run: there is no such chat yet',
    'not-allowed': 'cannot run: its chat is not allowed to',
    'unknown-project': 'cannot run: its project is not open',
  },
  when: {
    unreadable:
      'That time cannot be read. Write 20m, 09:00, 2030-01-31 09:00, or five fields of cron such as 0 9 * * 1-5.',
    'unknown-zone': 'There is no such time zone. Write a name such as Asia/Shanghai.',
    past: 'That time has passed.',
    never: 'That cron expression never comes due.',
  },
  tooOften: (minutes) => `That is too often: runs must be at least ${minutes} minutes apart.`,
  tooMany: (count) => `A chat can have at most ${count} jobs. Delete one with /jobs first.`,
  badText: (chars) => `A job needs some text, up to ${chars} characters.`,
  notYours: 'Someone else made this job. Only they or an admin can pause, resume or delete it.',
  gone: 'That job no longer exists.',
  inSettings: 'This job comes from the setting wechat.jobs, so delete it there. Here it can be paused.',
};

export const phrases = { zh, en };

export function explainWhen(problem: WhenProblem, language: Language): string {
  const say = phrases[language];
  return problem.kind === 'too-often' ? say.tooOften(problem.minutes) : say.when[problem.kind];
}
