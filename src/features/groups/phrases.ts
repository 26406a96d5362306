/** Other bridges know these lines by their exact words, and do not answer them. */
const zh = { receipt: '收到，我看一下…', thinking: '（正在想…）' };

const en: typeof zh = { receipt: 'Got it, let me look…', thinking: '(Still thinking…)' };

export const phrases = { zh, en };
