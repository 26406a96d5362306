const zh = {
  succeeded: (took: string) => `✅ 已完成，用时 ${took}`,
  failed: (code: number, took: string) => `❌ 失败，退出码 ${code}，用时 ${took}`,
  ended: (took: string) => `⏹ 已结束，没有退出码，用时 ${took}`,
  duration: (minutes: number, seconds: number) => (minutes > 0 ? `${minutes} 分 ${seconds} 秒` : `${seconds} 秒`),
  replyContinues: (project: string) => `— 直接回复即可在 ${project} 继续`,
  quoteContinues: (project: string) => `— 引用这条消息即可在 ${project} 继续`,
  question: '❓ VS Code 里的智能体问你：',
  howToAnswer: '— 你的下一条消息就是回答',
  passedOn: '已转告 VS Code 里的智能体。',
  questionClosed: 'VS Code 里的智能体不再等这个回答了。',
};

const en: typeof zh = {
  succeeded: (took) => `✅ Finished in ${took}`,
  failed: (code, took) => `❌ Failed with exit code ${code} after ${took}`,
  ended: (took) => `⏹ Ended with no exit code after ${took}`,
  duration: (minutes, seconds) => (minutes > 0 ? `${minutes} min ${seconds} s` : `${seconds} s`),
  replyContinues: (project) => `— Reply to continue in ${project}`,
  quoteContinues: (project) => `— Quote this to continue in ${project}`,
  question: '❓ An agent in VS Code asks:',
  howToAnswer: '— Your next message is the answer',
  passedOn: 'Passed on to the agent in VS Code.',
  questionClosed: 'The agent in VS Code is no longer waiting for an answer.',
};

export const phrases = { zh, en };
