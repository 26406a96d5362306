import * as z from 'zod';
import { setting } from '../setting.ts';

export const toolsSettings = {
  'tools.safeCommands': setting(
    z.array(z.string().min(1)),
    ['git status', 'git status --short', 'git diff --stat', 'git branch', 'git log --oneline -10'],
    {
      en: 'Commands that run without asking, even in read-only mode. The whole command must match exactly.',
      zh: '无需确认即可运行的命令（只读模式下也会运行）。整条命令必须完全一致。',
    },
  ),
  'tools.commandTimeoutSeconds': setting(z.number().min(1).max(3600), 300, {
    en: 'A command or task is stopped after this many seconds.',
    zh: '命令或任务运行超过这么多秒就会被终止。',
  }),
  'tools.guestTools': setting(z.array(z.string().min(1)), [], {
    en: 'Names of the MCP and plugin tools that guests and groups may use. These run without asking and outside the sandbox.',
    zh: '允许访客和群聊使用的 MCP 与插件工具名称。这些工具不经确认、在沙箱之外运行。',
  }),
};
