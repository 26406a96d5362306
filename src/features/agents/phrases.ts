const zh = {
  notSetUp: (id: string): string => `wechat.agents 里没有智能体“${id}”。请在电脑上检查设置，或用 /agent 换一个。`,
};

const en: typeof zh = {
  notSetUp: (id) =>
    `wechat.agents has no agent "${id}". Check the setting on your computer, or pick another with /agent.`,
};

export const phrases = { zh, en };
