const zh = {
  faults: {
    'not-installed': (agent: string): string => `找不到 ${agent} 的程序。请在电脑上安装它，或用 /agent 换一个智能体。`,
    'not-for-guests': (agent: string): string => `${agent} 没有对访客开放。请在 wechat.agents 里给它加上 guests。`,
    'no-sandbox': (agent: string): string =>
      `这台电脑没有沙箱（bubblewrap），访客不能使用 ${agent}。请为这个聊天改选内置智能体。`,
    'cannot-ask': (agent: string): string =>
      `没法让 ${agent} 在动手前先问你，所以没有运行它。请用 /agent 换一个，或在电脑上为这个项目开启全自动。`,
    'not-logged-in': (agent: string): string =>
      `${agent} 还没有登录。请在电脑的终端里登录它，然后再发一次，之前的对话都还在。`,
    'no-start': (agent: string): string => `${agent} 没能启动。请在电脑的终端里检查它，或用 /agent 换一个智能体。`,
    crashed: (agent: string): string => `${agent} 意外退出了。`,
    'lost-session': (agent: string): string => `${agent} 找不到之前的会话了。`,
    refused: (agent: string): string => `${agent} 报告了错误。`,
  },
  undescribed: '一项未说明的操作',
  carryingOn: '已带着对话摘要在新会话里继续。',
  editorQuit: (agent: string): string => `${agent} 做到一半时 VS Code 退出了。`,
  notRepeated: '它做过的步骤可能已经部分或全部生效，所以没有重做。',
  stepRefused: (agent: string): string => `有一步操作没有获准，${agent} 已停下。请告诉它接下来怎么做。`,
  notAllowed: (agent: string): string => `没有运行 ${agent}。`,
  outOfTime: (agent: string): string => `这一轮已达到时间上限，${agent} 已停下。回复“继续”可以接着做。`,
  cutShort: (agent: string): string => `${agent} 达到了它自己的长度或步数上限。回复“继续”可以接着做。`,
  modelGone: (agent: string, model: string): string => `${agent} 不再提供 ${model}，这次用的是它自己选的模型。`,
};

const en: typeof zh = {
  faults: {
    'not-installed': (agent) => `${agent} was not found. Install it on your computer, or pick another with /agent.`,
    'not-for-guests': (agent) => `${agent} is not open to guests. Give it a "guests" entry in wechat.agents.`,
    'no-sandbox': (agent) =>
      `This computer has no sandbox (bubblewrap), so ${agent} cannot work for a guest. Choose the built-in agent for this chat.`,
    'cannot-ask': (agent) =>
      `${agent} cannot be made to ask before it acts, so it was not run. Pick another with /agent, or turn on full-auto for this project on your computer.`,
    'not-logged-in': (agent) =>
      `${agent} is not logged in. Log in to it in a terminal on your computer, then write again; the conversation will carry on.`,
    'no-start': (agent) =>
      `${agent} did not start. Try it in a terminal on your computer, or pick another with /agent.`,
    crashed: (agent) => `${agent} crashed.`,
    'lost-session': (agent) => `${agent} no longer has the earlier session.`,
    refused: (agent) => `${agent} reported an error.`,
  },
  undescribed: 'a step that it does not describe',
  carryingOn: 'It carries on in a new session, from a summary.',
  editorQuit: (agent) => `VS Code quit while ${agent} was working.`,
  notRepeated: 'Its steps may have taken effect in part or in full, so nothing was done again.',
  stepRefused: (agent) => `${agent} stopped, since a step was not allowed. Tell it how to go on.`,
  notAllowed: (agent) => `${agent} was not run.`,
  outOfTime: (agent) => `This turn reached its time limit, so ${agent} was stopped. Reply "continue" to go on.`,
  cutShort: (agent) => `${agent} reached its own limit on length or steps. Reply "continue" to go on.`,
  modelGone: (agent, model) => `${agent} no longer offers ${model}, so it used its own choice of model.`,
};

export const phrases = { zh, en };
