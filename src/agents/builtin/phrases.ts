const zh = {
  noAnswer: '模型没有给出回答，请再发一次，或用 /model 换一个模型。',
  unfinished: '模型没有给出最终回答。这一轮做过的步骤：',
  earlierSteps: (count: number): string => `（更早的 ${count} 步未列出）`,
  failed: '（未成功）',
  truncated: '回答到了模型的长度上限，还没写完。',
  goOn: '回复“继续”可以接着做。',
};

const en: typeof zh = {
  noAnswer: 'The model gave no answer; send your message again, or pick another model with /model.',
  unfinished: 'The model gave no final answer. The steps of this turn:',
  earlierSteps: (count) => `(${count} earlier ${count === 1 ? 'step' : 'steps'} not listed)`,
  failed: ' (did not succeed)',
  truncated: "The answer was cut off at the model's length limit.",
  goOn: 'Reply "continue" to go on.',
};

export const phrases = { zh, en };
