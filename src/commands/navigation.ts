import { HOUR_MS, MINUTE_MS } from '../base/clock.ts';
import type { Reply } from '../bridge/menus.ts';
import { joinBlocks } from '../bridge/outbox/plan.ts';
import { DAILY } from '../bridge/projects.ts';
import type { Session } from '../bridge/sessions.ts';
import { shortTime } from '../text/local-time.ts';
import { BAD_ARGUMENT, type Command, type CommandContext } from './command.ts';
import { usageLine } from './help.ts';
import { matching, plain, wholeNumber } from './parse.ts';
import { phrases } from './phrases.ts';
import { currentProject, currentSession, projectName, sessionTitle } from './place.ts';

const SESSIONS_PER_PAGE = 8;
const DEFAULT_STAY_HOURS = 2;
const MAX_STAY_HOURS = 7 * 24;

const projectIds = ({ bridge }: CommandContext): string[] => [DAILY, ...bridge.projects.open.map(({ id }) => id)];

function projectMenu(context: CommandContext, text: string, ids: string[]): Reply {
  const current = currentProject(context);
  return {
    text,
    choices: ids.map((id) => ({ label: projectName(context, id), current: id === current, command: `/project ${id}` })),
  };
}

/** A switch by hand, which routing respects for a while. A busy session is left running. */
function moveTo(context: CommandContext, projectId: string, pick: () => Session | undefined, text?: string): Reply {
  const { bridge, contact, language } = context;
  const say = phrases[language];
  const left = currentSession(context);
  const session = pick();
  bridge.contacts.update(contact.id, { projectId, switchedAt: bridge.clock.now() });
  if (session) {
    bridge.sessions.makeCurrent(session);
    bridge.sessions.update(session.id, { autoRouted: 0 });
  }
  bridge.dispatcher.giveUpMenu(contact.id, projectId);
  const stint = left?.id === session?.id ? undefined : left && bridge.turns.stintOf(left.id);
  return {
    text: joinBlocks(
      text ?? say.nowIn(projectName(context, projectId), sessionTitle(context, session)),
      stint && (stint.waitsForUser ? say.leftWaiting : say.leftRunning)(projectName(context, stint.session.projectId)),
    ),
  };
}

function enterProject(context: CommandContext, projectId: string): Reply {
  return moveTo(context, projectId, () => context.bridge.sessions.current(context.contact.id, projectId));
}

const projects: Command = {
  name: 'projects',
  aliases: ['项目列表'],
  summary: { en: 'lists the open projects', zh: '列出打开的项目' },
  palette: [{ id: 'switchProject', title: { en: 'Switch Project', zh: '切换项目' } }],
  run: (context) => projectMenu(context, phrases[context.language].projects, projectIds(context)),
};

const project: Command = {
  name: 'project',
  aliases: ['项目'],
  usage: { en: 'number or name', zh: '序号或名称' },
  summary: { en: 'switches project', zh: '切换项目，接着上次的会话' },
  run(context) {
    const { argument, language } = context;
    if (!argument) return projects.run(context);
    const ids = projectIds(context);
    const namesOf = (id: string): string[] => [projectName(context, id), ...(id === DAILY ? ['daily', '日常'] : [])];
    const [first, ...others] = ids.includes(argument) ? [argument] : matching(argument, ids, namesOf);
    if (first === undefined)
      return wholeNumber(argument) === undefined ? { text: phrases[language].noSuchProject(argument) } : BAD_ARGUMENT;
    return others.length > 0
      ? projectMenu(context, phrases[language].several, [first, ...others])
      : enterProject(context, first);
  },
};

const sessions: Command = {
  name: 'sessions',
  aliases: ['会话', 'session'],
  usage: { en: '[page or keyword]', zh: '[页码或关键词]' },
  summary: { en: "lists this project's sessions", zh: '列出这个项目的会话' },
  palette: [{ id: 'switchSession', title: { en: 'Switch Session', zh: '切换会话' } }],
  run(context) {
    const { bridge, contact, argument, language } = context;
    const [, keyword = '', pageText = '1'] =
      wholeNumber(argument) === undefined ? (/^(.*?)(?: #(\d+))?$/s.exec(argument) ?? []) : ['', '', argument];
    const page = wholeNumber(pageText);
    if (!page) return BAD_ARGUMENT;
    const offset = (page - 1) * SESSIONS_PER_PAGE;
    const found = bridge.sessions.list({
      projectId: currentProject(context),
      contactId: contact.id,
      keyword,
      offset,
      limit: SESSIONS_PER_PAGE + 1,
    });
    // A number past the last page may be a word in a title.
    if (found.length === 0 && !keyword && page > 1) return sessions.run({ ...context, argument: `${page} #1` });
    if (found.length === 0) return { text: phrases[language].noSessions };
    const currentId = currentSession(context)?.id;
    return {
      text: phrases[language].sessions(projectName(context)),
      choices: found.slice(0, SESSIONS_PER_PAGE).map((session) => ({
        label: sessionTitle(context, session),
        detail: shortTime(session.usedAt, bridge.clock.now()),
        current: session.id === currentId,
        command: `/resume ${session.id}`,
      })),
      nextPage: found.length > SESSIONS_PER_PAGE ? `/sessions ${keyword && `${keyword} #`}${page + 1}` : undefined,
    };
  },
};

const resume: Command = {
  name: 'resume',
  aliases: [],
  usage: { en: 'session id', zh: '会话 ID' },
  summary: { en: 'switches to a session', zh: '切换到一个会话' },
  hidden: true,
  run(context) {
    const session = context.bridge.sessions.find(context.argument);
    if (session?.contactId !== context.contact.id) return { text: phrases[context.language].noSessions };
    return moveTo(context, session.projectId, () => session);
  },
};

const home: Command = {
  name: 'home',
  aliases: ['日常', '回家'],
  summary: { en: 'goes back to Daily', zh: '回到日常' },
  alsoAFolder: true,
  palette: [{ id: 'goHome', title: { en: 'Go Home', zh: '回到日常' } }],
  run(context) {
    context.bridge.dispatcher.wentHome(context.contact);
    return enterProject(context, DAILY);
  },
};

const newSession: Command = {
  name: 'new',
  aliases: ['新会话', '新建'],
  summary: { en: 'starts a new session', zh: '在这里开始新会话，旧的保留' },
  forGuests: true,
  palette: [{ id: 'newSession', title: { en: 'New Session', zh: '新建会话' } }],
  run(context) {
    const projectId = currentProject(context);
    const text = phrases[context.language].newSession(projectName(context));
    return moveTo(context, projectId, () => context.bridge.sessions.create(context.contact.id, projectId), text);
  },
};

const stay: Command = {
  name: 'stay',
  aliases: ['固定'],
  usage: { en: '[hours or off]', zh: '[小时数或 off]' },
  summary: { en: 'stays here, 2 hours by default', zh: '固定在这里不自动切换，默认 2 小时' },
  palette: [{ id: 'stay', title: { en: 'Stay 2h', zh: '固定 2 小时' }, argument: String(DEFAULT_STAY_HOURS) }],
  run(context) {
    const { bridge, contact, language } = context;
    const say = phrases[language];
    const argument = plain(context.argument);
    const now = bridge.clock.now();
    if (['off', '关', '关闭', '取消'].includes(argument)) {
      bridge.contacts.update(contact.id, { stayUntil: 0 });
      return { text: say.stayOff };
    }
    const [, amount, inMinutes] = /^(\d+(?:\.\d+)?)\s?(?:h|hours?|个?小时|(m|min|分钟))?$/.exec(argument) ?? [];
    const hours = argument ? Number(amount) / (inMinutes ? 60 : 1) : DEFAULT_STAY_HOURS;
    if (!(hours > 0)) return BAD_ARGUMENT;
    if (hours > MAX_STAY_HOURS)
      return { text: joinBlocks(say.stayTooLong(MAX_STAY_HOURS), say.usage(usageLine(stay, language))) };
    const stayUntil = !argument && contact.stayUntil > now ? contact.stayUntil : now + Math.round(hours * HOUR_MS);
    bridge.contacts.update(contact.id, { stayUntil });
    const minutes = Math.round((stayUntil - now) / MINUTE_MS);
    return {
      text: say.staying(
        projectName(context),
        shortTime(stayUntil, now),
        say.duration(Math.floor(minutes / 60), minutes % 60),
      ),
    };
  },
};

export const navigationCommands = [projects, project, sessions, resume, home, newSession, stay];
