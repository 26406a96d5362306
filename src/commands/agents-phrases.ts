import { truncate } from '../text/chunk.ts';
import { ECHO_CHARS } from './phrases.ts';

const zh = {
  builtin: '内置智能体',
  agents: '智能体：',
  onlyBuiltin: '现在只有内置智能体。要添加别的，请在电脑上运行“WeChat: Set Up Agent”。',
  noSuchAgent: (name: string): string => `没有叫“${truncate(name, ECHO_CHARS)}”的智能体。发 /agent 查看列表。`,
  forProject: (agent: string, project: string): string => `${project} 现在由 ${agent} 负责，之前的对话会保留。`,
  forChat: (agent: string): string => `这个聊天现在由 ${agent} 负责，单独选过智能体的项目除外。之前的对话会保留。`,
  noModelChoice: (agent: string): string => `${agent} 不支持从这里换模型，请在它自己的设置里修改。`,
};

const en: typeof zh = {
  builtin: 'The built-in agent',
  agents: 'Agents:',
  onlyBuiltin: 'There is only the built-in agent. To add another, run "WeChat: Set Up Agent" on your computer.',
  noSuchAgent: (name) => `There is no agent "${truncate(name, ECHO_CHARS)}". /agent lists them.`,
  forProject: (agent, project) => `${agent} now works on ${project}. The conversation carries on.`,
  forChat: (agent) =>
    `${agent} now answers this chat, except in projects with an agent of their own. The conversation carries on.`,
  noModelChoice: (agent) => `${agent} offers no choice of model here. Change it in its own settings.`,
};

export const phrases = { zh, en };
