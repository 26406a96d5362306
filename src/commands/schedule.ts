import type { Reply } from '../bridge/menus.ts';
import { joinBlocks } from '../bridge/outbox/plan.ts';
import type { JobView } from '../features/schedule/job.ts';
import { phrases as jobPhrases } from '../features/schedule/phrases.ts';
import { codeBlock } from '../text/format.ts';
import { BAD_ARGUMENT, type Command, type CommandContext } from './command.ts';
import { matching, plain } from './parse.ts';
import { phrases } from './schedule-phrases.ts';

type Action = 'pause' | 'resume' | 'delete';

const ACTION_WORDS: [Action, RegExp][] = [
  ['pause', /^(?:pause(?![a-z])|暂停)/],
  ['resume', /^(?:resume(?![a-z])|恢复|继续)/],
  ['delete', /^(?:(?:delete|remove|cancel)(?![a-z])|删除|删掉|取消)/],
];

const jobs: Command = {
  name: 'jobs',
  aliases: ['定时', '定时任务'],
  usage: { en: '[pause, resume or delete] [number]', zh: '[暂停、恢复或删除] [序号]' },
  summary: { en: 'manages scheduled jobs', zh: '查看、暂停或删除定时任务' },
  forGuests: true,
  run(context) {
    const say = phrases[context.language];
    const own = context.schedule.agenda.list(context.language, context.contact.id);
    if (own.length === 0) return { text: say.none };
    // "2 暂停" says the same as "暂停 2".
    const argument = plain(context.argument).replace(/^(\d+)\s+(\p{L}+)$/u, '$2 $1');
    const [action, word] = ACTION_WORDS.find(([, pattern]) => pattern.test(argument)) ?? [];
    const which = (word ? argument.replace(word, '') : plain(context.argument)).trim();
    if (!which) return menuOf(own, action, context);
    const [job, ...others] = matching(which, own, ({ text, id }) => [text, id]);
    if (!job || others.length > 0) return { text: say.noMatch };
    return action ? act(action, job, context) : detailsOf(job, context);
  },
};

function menuOf(own: JobView[], action: Action | undefined, { language }: CommandContext): Reply {
  const say = phrases[language];
  return {
    text: action ? say.which[action] : say.jobs,
    choices: own.map(({ id, title, summary }) => ({
      label: title,
      detail: summary,
      command: `/jobs ${action ?? ''} ${id}`,
    })),
  };
}

function detailsOf({ id, text, summary, repeats, paused, fromSettings }: JobView, { language }: CommandContext): Reply {
  const actions: Action[] = [paused ? 'resume' : 'pause', ...(fromSettings ? [] : (['delete'] as const))];
  return {
    text: joinBlocks(text, repeats ? `${summary} · \`${repeats}\`` : summary),
    choices: actions.map((action) => ({ label: phrases[language].actions[action], command: `/jobs ${action} ${id}` })),
  };
}

function act(action: Action, { id, title, fromSettings }: JobView, context: CommandContext): Reply {
  const { schedule, contact, sender, language } = context;
  if (!schedule.agenda.mayChange(id, contact.id, sender.id)) return { text: jobPhrases[language].notYours };
  if (action !== 'delete') schedule.agenda.setPaused(id, action === 'pause', language);
  else if (fromSettings) return { text: jobPhrases[language].inSettings };
  else schedule.agenda.delete(id, language);
  const next = action === 'resume' && schedule.agenda.list(language).find((job) => job.id === id)?.summary;
  return { text: [phrases[language].done[action], title, next].filter(Boolean).join(' · ') };
}

const watch: Command = {
  name: 'watch',
  aliases: ['关注'],
  usage: { en: '[off]', zh: '[off]' },
  summary: { en: 'tells you when commands in VS Code end', zh: 'VS Code 里正在运行的命令结束时通知你' },
  async run({ calls, contact, argument, language }) {
    const say = phrases[language];
    const on = !argument;
    if (!on && !['off', '取消', '关', '关闭'].includes(plain(argument))) return BAD_ARGUMENT;
    const labels = await calls.rollCall.ask(contact.id, on);
    if (labels.length === 0) return { text: on ? say.nothingRuns : say.nothingWatched };
    return { text: joinBlocks(on ? say.watching : say.unwatched, codeBlock(labels.join('\n'))) };
  },
};

export const scheduleCommands: Command[] = [jobs, watch];
