const zh = {
  daily: '日常',
  untitled: '新会话',
  welcomeOwner: '验证成功，你现在是主人了。发 /help 看看能做什么。',
  unreadable: '这种消息我还看不懂，请发文字、语音、图片或文件。',
  tooLong: (limit: number): string => `这条消息超过了 ${limit} 字，我没有处理。请改成文件发给我。`,
  tooMany: (limit: number): string => `已经有 ${limit} 条消息在等了，这条我没有处理。请等我答完再发，或发 /stop 清空。`,
  tooFast: '消息太多了，这条我没有处理。请过一分钟再发。',
  linkHeld: '收到链接。告诉我要拿它做什么，比如「总结一下」。',
  commandInterrupted: (line: string): string => `执行 ${line} 时 VS Code 退出了，不确定是否完成。请确认后再发一次。`,
  failed: (cause: string): string => `这条消息没能处理：${cause}`,
  failedForGuest: '我这边处理出错了，请稍后再试。',
  pick: '回复数字选择。',
  pickOrNext: '回复数字选择，回复 n 看下一页。',
  menuExpired: '刚才的菜单已经过期了。要把这个数字发给我，再发一次就行。',
  menuRange: (count: number): string => `请回复 1 到 ${count} 之间的数字。`,
  whichProject: '这条消息要发到哪个项目？回复数字：',
  stayInDaily: '留在日常',
  projectGone: (project: string): string =>
    `【${project}】现在没有在 VS Code 里打开，你的消息还没有处理。重新打开后我会接着做；也可以回复数字换个地方，或发 /stop 取消：`,
};

const en: typeof zh = {
  daily: 'Daily',
  untitled: 'New session',
  welcomeOwner: 'The code is right: you are now the owner on this computer. Send /help to see what I can do.',
  unreadable: 'I cannot read this kind of message yet. Please send text, voice, a picture or a file.',
  tooLong: (limit) => `This message is over ${limit} characters, so I have not read it. Please send it as a file.`,
  tooMany: (limit) =>
    `${limit} messages are waiting already, so I have not taken this one. Send it again later, or send /stop to clear them.`,
  tooFast: 'That is too many messages at once. Please wait a minute and send this again.',
  linkHeld: 'Got the link. Tell me what to do with it, such as "sum it up".',
  commandInterrupted: (line) =>
    `VS Code quit during ${line}, so it may not have finished. Please check and send it again.`,
  failed: (cause) => `I could not handle this message: ${cause}`,
  failedForGuest: 'Something went wrong on my side. Please try again later.',
  pick: 'Reply with a number.',
  pickOrNext: 'Reply with a number, or n for the next page.',
  menuExpired: 'That menu has expired. If the number was meant for me, send it once more.',
  menuRange: (count) => `Please reply with a number from 1 to ${count}.`,
  whichProject: 'Which project is this for? Reply with a number:',
  stayInDaily: 'Stay in Daily',
  projectGone: (project) =>
    `[${project}] is not open in VS Code, so your message has not been handled. I will go on when it is back. Or reply with a number to take it elsewhere, or /stop to drop it:`,
};

export const phrases = { zh, en };
