import type { ApprovalRequest } from '../../tools/tool.ts';

type Reasons = Record<ApprovalRequest['reason'], string>;
type Verbs = Partial<Record<ApprovalRequest['kind'], string>>;

const zh = {
  heading: '需要你确认',
  where: (project: string): string => `【${project}】`,
  notOpen: (code: string): string => `${code} 号确认已经失效，你这条回复没有批准任何操作。`,
  reasons: {
    command: '要运行这条命令：',
    task: '要运行这个任务：',
    'outside-project': '这个路径在项目之外：',
    'secret-file': '这个文件可能含有密钥：',
    'runs-code': '这个文件会让其他程序运行代码：',
    'external-tool': '要调用这个外部工具：',
    'unknown-address': '要访问一个不是你给出的网址：',
    'late-message': '你的消息隔了半个多小时才轮到处理，还要改这个文件吗？',
    'auto-routed': '这个项目是我自动选的，要改这个文件吗？',
    interrupted: '这一步做到一半时 VS Code 退出了，可能已经部分或全部生效。要再做一次吗？',
  } satisfies Reasons as Reasons,
  verbs: { read: '（读取）', write: '（写入）', send: '（发送）' } satisfies Verbs as Verbs,
  howToAnswer: (code: string): string =>
    `回复「允许${code}」执行一次，「总是允许${code}」本会话内不再问这一条，「拒绝${code}」跳过；也可以直接说该怎么做。`,
};

const en: typeof zh = {
  heading: 'Approval needed',
  where: (project) => ` [${project}]`,
  notOpen: (code) => `Prompt ${code} is no longer open, so your reply approved nothing.`,
  reasons: {
    command: 'Run this command?',
    task: 'Run this task?',
    'outside-project': 'This path is outside the project:',
    'secret-file': 'This file may hold secrets:',
    'runs-code': 'This file makes other programs run code:',
    'external-tool': 'Call this external tool?',
    'unknown-address': 'Fetch an address that you did not give?',
    'late-message': 'Your message is over half an hour old. Still change this file?',
    'auto-routed': 'I picked this project by myself. Change this file?',
    interrupted: 'VS Code quit during this step, so it may have taken effect in part or in full. Do it again?',
  },
  verbs: { read: '(Read) ', write: '(Write) ', send: '(Send) ' },
  howToAnswer: (code) =>
    `Reply "yes${code}" to allow it once, "always${code}" to allow exactly this for the session, or "no${code}" to skip it. Or say what to do instead.`,
};

export const phrases = { zh, en };
