const zh = {
  jobs: '定时任务：',
  none: '还没有定时任务。直接告诉我就行，比如“20 分钟后提醒我喝水”。',
  noMatch: '不确定你指的是哪个定时任务。发送 /jobs 查看列表。',
  actions: { pause: '暂停', resume: '恢复', delete: '删除' },
  which: { pause: '要暂停哪一个？', resume: '要恢复哪一个？', delete: '要删除哪一个？' },
  done: { pause: '已暂停', resume: '已恢复', delete: '已删除' },
  watching: '这些命令结束时我会告诉你：',
  nothingRuns: 'VS Code 里没有正在运行的任务或终端命令。没有 shell 集成的终端我看不到。',
  unwatched: '不再关注：',
  nothingWatched: '没有正在关注的命令。',
};

const en: typeof zh = {
  jobs: 'Jobs:',
  none: 'There are no jobs. Just ask for one, such as "remind me to stretch in 20 minutes".',
  noMatch: 'I am not sure which job you mean. /jobs lists them.',
  actions: { pause: 'Pause', resume: 'Resume', delete: 'Delete' },
  which: { pause: 'Pause which one?', resume: 'Resume which one?', delete: 'Delete which one?' },
  done: { pause: 'Paused', resume: 'Resumed', delete: 'Deleted' },
  watching: 'I will tell you when each of these ends:',
  nothingRuns:
    'No task or terminal command is running in VS Code. I cannot see into a terminal without shell integration.',
  unwatched: 'No longer watching:',
  nothingWatched: 'No command is being watched.',
};

export const phrases = { zh, en };
