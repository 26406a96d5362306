const zh = {
  entered: (project: string, title: string): string => `[已进入【${project}】·《${title}》]`,
  elsewhere: (project: string, title: string): string => `【${project}】·《${title}》`,
  goHome: '↩ /home 回日常',
  offer: (project: string): string => `这像是【${project}】的事，回复 1 转过去。`,
  stillWorking: (minutes: number): string => `还在做，已经 ${minutes} 分钟了。发 /stop 可以停止。`,
  done: '以上就是全部。',
  changed: (files: number, added: number, removed: number): string => `改了 ${files} 个文件（+${added} −${removed}）`,
  errors: (before: number, after: number): string => `，错误 ${before} → ${after}`,
  review: '。/diff 查看，/undo 撤销。',
  reviewByQuote: '。引用这条消息发 /diff 查看，发 /undo 撤销。',
  startedOver: '（上面的回答中断了，下面是重新回答。）',
  setAside: (excerpt: string): string =>
    `「${excerpt}」连续三次处理到一半就中断了，我先把它搁置了。需要的话请重发或换个说法。`,
  tooLarge: (name: string): string => `${name} 太大了，我最多能收 100 MB 的文件。`,
  notReceived: (name: string, cause?: string): string => `没能收到 ${name}${cause ? `（${cause}）` : ''}，请再发一次。`,
  noTranscript: '这条语音没有附带文字。请打字，或在 VS Code 里设置 wechat.transcriptionModel。',
  kinds: { image: '图片', voice: '语音', video: '视频', file: '文件' },
};

const en: typeof zh = {
  entered: (project, title) => `[Now in ${project} · "${title}"]`,
  elsewhere: (project, title) => `[${project} · "${title}"]`,
  goHome: '↩ /home goes back to Daily',
  offer: (project) => `This sounds like ${project}. Reply 1 to take it there.`,
  stillWorking: (minutes) => `Still working, ${minutes} minutes in. /stop ends it.`,
  done: 'That is all.',
  changed: (files, added, removed) => `${files} ${files === 1 ? 'file' : 'files'} changed (+${added} −${removed})`,
  errors: (before, after) => `, errors ${before} → ${after}`,
  review: '. /diff shows it, /undo takes it back.',
  reviewByQuote: '. Quote this message with /diff to see it, or with /undo to take it back.',
  startedOver: '(The answer above broke off. Here is a new one.)',
  setAside: (excerpt) =>
    `Work on "${excerpt}" broke off three times, so I have set it aside. Send it again if you still need it.`,
  tooLarge: (name) => `I could not take ${name}: it is too large. The limit is 100 MB.`,
  notReceived: (name, cause) => `I could not get ${name}${cause ? ` (${cause})` : ''}. Please send it again.`,
  noTranscript: 'This voice message came without text. Please type it, or set wechat.transcriptionModel in VS Code.',
  kinds: { image: 'the picture', voice: 'the voice message', video: 'the video', file: 'the file' },
};

export const phrases = { zh, en };
