import { truncate } from '../text/chunk.ts';
import type { Mode } from '../tools/tool.ts';

/** Of a mistyped name that is repeated back, which may be a whole pasted message. */
export const ECHO_CHARS = 40;

const zh = {
  help: '直接说要做什么就行。也可以用这些命令：',
  usage: (line: string): string => `用法：${line}`,
  didYouMean: (name: string): string => `没有这个命令，你是想用 /${name} 吗？`,
  notForGuests: '这个命令只有管理员能用。发 /help 看看你能用的。',
  several: '找到不止一个：',

  projects: '项目（★ 是当前项目）：',
  noSuchProject: (name: string): string =>
    `打开的项目里没有「${truncate(name, ECHO_CHARS)}」。发 /projects 看看有哪些。`,
  nowIn: (project: string, title: string): string => `已切换到【${project}】·《${title}》`,
  leftRunning: (project: string): string => `【${project}】的任务还在继续，做完会告诉你。`,
  leftWaiting: (project: string): string => `【${project}】还有一步在等你确认。`,
  newSession: (project: string): string => `已在【${project}】开始新会话，之前的会话还留着。`,
  sessions: (project: string): string => `【${project}】的会话（★ 是当前会话）：`,
  noSessions: '没有找到会话。',
  staying: (project: string, until: string, left: string): string =>
    `固定在【${project}】直到 ${until}（还有 ${left}），期间不会自动切换。`,
  stayOff: '已取消固定，消息会重新自动分到各个项目。',
  stayTooLong: (hours: number): string => `最多只能固定 ${hours} 小时。`,
  duration: (hours: number, minutes: number): string =>
    [hours && `${hours} 小时`, (minutes || !hours) && `${minutes} 分钟`].filter(Boolean).join(' '),

  status: {
    project: '项目',
    session: '会话',
    stay: '固定',
    model: '模型',
    mode: '模式',
    turn: '任务',
    queue: '排队消息',
    held: '待发回复',
  },
  none: '无',
  closed: '（未打开）',
  until: (time: string): string => `到 ${time}`,
  idle: '空闲',
  working: (project: string, seconds: number): string => `【${project}】进行中，已 ${seconds} 秒`,
  waitingForYou: (project: string): string => `【${project}】在等你确认`,
  stopped: '已停止。',
  dropped: (count: number): string => `已丢弃 ${count} 条排队的消息。`,
  nothingToStop: '现在没有进行中的任务。',
  nothingHeld: '没有待发的回复。',
  noHistory: '这个会话还没有记录。',
  you: '你',
  me: '我',

  models: '模型（★ 是当前模型）：',
  noModels: '还没有模型。请在 VS Code 里运行“WeChat: Set Up Model”。',
  noSuchModel: (name: string): string => `没有叫「${truncate(name, ECHO_CHARS)}」的模型。发 /models 看看有哪些。`,
  modelChosen: (model: string): string => `已换成 ${model}，上下文保留。`,
  afterThisTurn: '进行中的任务仍用原来的模型做完。',
  compacted: (count: number): string => `已把较早的 ${count} 条消息压缩成摘要，完整记录仍然保留。`,
  nothingToCompact: '这个会话还不长，不需要压缩。',
  compactionFailed: (cause: string): string => `压缩没有成功，会话没有变化。${cause}`,
  tryLater: '请稍后再试，或用 /model 换一个模型。',

  modes: { 'read-only': '只读', ask: '先确认', 'full-auto': '全自动' } satisfies Record<Mode, string>,
  modeMenu: (project: string): string => `【${project}】的模式（★ 是当前模式）：`,
  modeChosen: (project: string, mode: string): string => `【${project}】现在是${mode}模式。`,
  fullAutoLocked: '全自动模式只能在电脑上解锁：请在 VS Code 里运行“WeChat: Set Project Mode”。',
  diffTooLarge: '这次改动超过 100 万字符，没法发到手机上。请在 VS Code 的会话上点“查看最近的改动”。',
  noChanges: '这个会话没有可以查看或撤销的改动。',
  undone: (files: string, project: string): string =>
    `已撤销【${project}】里对 ${files} 的修改。运行过的命令不会被撤销。`,
  changedSince: (files: string): string => `没有撤销：${files} 之后又被改过。`,
  unsaved: (files: string): string => `没有撤销：${files} 在编辑器里有未保存的修改。`,
  undoWhileBusy: '任务还在进行。请等它做完，或先发 /stop。',
  projectClosed: '这个项目现在没有在 VS Code 里打开。',

  noProjectsToRoute: '没有打开的项目，所有消息都留在日常。',
  routing: {
    stay: '在日常里发这条消息，会留在日常。',
    switch: '在日常里发这条消息，会进入得分最高的项目。',
    menu: '在日常里发这条消息，会先问你去哪个项目。',
    offer: '会提示你换到得分最高的项目。',
  },
  thresholds: (reason: string, enter: number, margin: number): string =>
    `原因：${reason}。自动切换需要至少 ${enter} 分，并且领先第二名 ${margin} 分。`,
};

const en: typeof zh = {
  help: 'Just say what you want done, or use a command:',
  usage: (line) => `Usage: ${line}`,
  didYouMean: (name) => `There is no such command. Did you mean /${name}?`,
  notForGuests: 'Only an admin can use that. /help lists what you can use.',
  several: 'More than one matches:',

  projects: 'Projects (★ is the current one):',
  noSuchProject: (name) => `No open project is called "${truncate(name, ECHO_CHARS)}". /projects lists them.`,
  nowIn: (project, title) => `Now in ${project} · "${title}"`,
  leftRunning: (project) => `I am still working in ${project}, and will tell you when it is done.`,
  leftWaiting: (project) => `A step in ${project} is still waiting for your approval.`,
  newSession: (project) => `Started a new session in ${project}. The old one is kept.`,
  sessions: (project) => `Sessions in ${project} (★ is the current one):`,
  noSessions: 'No sessions found.',
  staying: (project, until, left) =>
    `Staying in ${project} until ${until} (${left} left), with no automatic switching.`,
  stayOff: 'Automatic switching is back on.',
  stayTooLong: (hours) => `You can stay for at most ${hours} hours.`,
  duration: (hours, minutes) =>
    [hours && `${hours} h`, (minutes || !hours) && `${minutes} min`].filter(Boolean).join(' '),

  status: {
    project: 'Project',
    session: 'Session',
    stay: 'Stay',
    model: 'Model',
    mode: 'Mode',
    turn: 'Turn',
    queue: 'Queued messages',
    held: 'Held replies',
  },
  none: 'none',
  closed: ' (not open)',
  until: (time) => `until ${time}`,
  idle: 'idle',
  working: (project, seconds) => `working in ${project} for ${seconds} s`,
  waitingForYou: (project) => `waiting for your approval in ${project}`,
  stopped: 'Stopped.',
  dropped: (count) => `Dropped ${count} queued ${count === 1 ? 'message' : 'messages'}.`,
  nothingToStop: 'Nothing is running.',
  nothingHeld: 'No replies are held.',
  noHistory: 'This session has no history yet.',
  you: 'You',
  me: 'Me',

  models: 'Models (★ is the current one):',
  noModels: 'There is no model yet. Run "WeChat: Set Up Model" in VS Code.',
  noSuchModel: (name) => `No model is called "${truncate(name, ECHO_CHARS)}". /models lists them.`,
  modelChosen: (model) => `Now using ${model}. The conversation is kept.`,
  afterThisTurn: 'The work under way will finish on the old model.',
  compacted: (count) => `Summarized ${count} older messages. The full transcript is kept.`,
  nothingToCompact: 'This session is still too short to summarize.',
  compactionFailed: (cause) => `The summary failed, so nothing has changed. ${cause}`,
  tryLater: 'Try again later, or pick another model with /model.',

  modes: { 'read-only': 'read-only', ask: 'ask', 'full-auto': 'full-auto' },
  modeMenu: (project) => `Mode of ${project} (★ is the current one):`,
  modeChosen: (project, mode) => `${project} is now in ${mode} mode.`,
  fullAutoLocked: 'Full-auto can only be unlocked on your computer: run "WeChat: Set Project Mode" in VS Code.',
  diffTooLarge: 'This change has over a million characters, too many for the phone. In VS Code, use Open Last Change.',
  noChanges: 'This session has no change to show or take back.',
  undone: (files, project) => `Took back the edits to ${files} in ${project}. Commands that ran are not undone.`,
  changedSince: (files) => `Not undone: ${files} has changed since.`,
  unsaved: (files) => `Not undone: ${files} has unsaved changes in the editor.`,
  undoWhileBusy: 'I am still working. Wait until I am done, or send /stop first.',
  projectClosed: 'This project is not open in VS Code right now.',

  noProjectsToRoute: 'No project is open, so every message stays in Daily.',
  routing: {
    stay: 'Sent from Daily, this would stay in Daily.',
    switch: 'Sent from Daily, this would go to the top project.',
    menu: 'Sent from Daily, this would bring up a menu of projects.',
    offer: 'You would be offered a switch to the top project.',
  },
  thresholds: (reason, enter, margin) =>
    `Reason: ${reason}. A switch needs a score of ${enter} and a lead of ${margin}.`,
};

export const phrases = { zh, en };
