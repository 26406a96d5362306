import * as z from 'zod';
import { setting } from '../setting.ts';

export const MAX_JOB_CHARS = 2000;

const text = z.string().trim().min(1).max(MAX_JOB_CHARS);

const job = z
  .strictObject({
    cron: text,
    prompt: text.optional(),
    reminder: text.optional(),
    project: text.optional(),
    contact: text.optional(),
    timeZone: text.optional(),
  })
  .refine(({ prompt, reminder }) => !prompt !== !reminder, 'A job needs either "prompt" or "reminder".');

export const scheduleSettings = {
  jobs: setting(z.array(job).max(50), [], {
    en: 'Scheduled jobs. Each has a "cron" expression and either a "prompt" for the agent or a "reminder" that is sent as it is. Optional: "project" (name or path; Daily by default), "contact" (id; you by default) and "timeZone".',
    zh: '定时任务。每项包含 "cron" 表达式，以及交给智能体的 "prompt" 或原样发送的 "reminder"。可选："project"（名称或路径，默认日常）、"contact"（ID，默认你自己）和 "timeZone"。',
  }),
  'watch.awaySeconds': setting(z.int().min(0).max(86_400), 0, {
    en: 'When a task or terminal command that ran at least this many seconds ends while you are away from its window, send its result to your phone. 0 means never.',
    zh: '运行时间不少于此秒数的任务或终端命令结束时，如果你不在它的窗口前，就把结果发到手机。0 表示不发送。',
  }),
  'keepAwake.duringTurns': setting(z.boolean(), true, {
    en: 'Keep the computer from going to sleep while the agent works on a message.',
    zh: '智能体处理消息期间，不让电脑进入睡眠。',
  }),
};
