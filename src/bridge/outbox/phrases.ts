const zh = {
  restInFile: '内容较长，全文见下面的文件。',
  fileName: '完整回复.md',
  lastSlot: '微信暂时不让我再发了，发 /more 接着看。',
  fileNotSent: (name: string, cause: string): string => `文件 ${name} 没能发出：${cause}`,
};

const en: typeof zh = {
  restInFile: 'This is long: all of it is in the file below.',
  fileName: 'full-answer.md',
  lastSlot: 'WeChat will not let me send more for now. Send /more for the rest.',
  fileNotSent: (name, cause) => `Could not send ${name}: ${cause}`,
};

export const phrases = { zh, en };
