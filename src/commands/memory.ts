import { LISTED_CHARS } from '../features/memory/erase.ts';
import type { Notebook } from '../features/memory/notebook.ts';
import { viewpointOf } from '../features/memory/parts.ts';
import { dayOf } from '../memory/dates.ts';
import type { Memory } from '../memory/memory.ts';
import { BAD_ARGUMENT, type Command, type CommandContext } from './command.ts';
import { personaCommand } from './memory-persona.ts';
import { phrases } from './memory-phrases.ts';

type Run = (notebook: Notebook, context: CommandContext) => ReturnType<Command['run']>;

function withNotebook(run: Run): Command['run'] {
  return (context) => {
    const { bridge, memory, contact, sender, admin, language } = context;
    if (!bridge.chatSettings.get(contact.id, 'memory.enabled')) return { text: phrases[language].off };
    return run(memory.notebook(viewpointOf(contact, sender, admin ? contact.projectId : undefined)), context);
  };
}

function shortened(text: string): string {
  return text.length > LISTED_CHARS ? `${text.slice(0, LISTED_CHARS).toWellFormed()}…` : text;
}

function lineOf({ pinned, occurredAt }: Memory, text: string): string {
  const day = dayOf(occurredAt);
  return `- ${pinned ? '📌 ' : ''}${text}${text.includes(day) ? '' : ` (${day})`}`;
}

const show: Command = {
  name: 'memory',
  aliases: ['记忆'],
  usage: { en: '[words]', zh: '[关键词]' },
  summary: { en: 'lists or searches your memories', zh: '查看或查找你的记忆' },
  forGuests: true,
  run: withNotebook(async (notebook, { argument, language }) => {
    const say = phrases[language];
    if (argument) {
      const found = await notebook.recall(argument);
      return { text: found.map((memory) => lineOf(memory, memory.text)).join('\n') || say.noMatch };
    }
    const { total, first } = notebook.list();
    const lines = first.map((memory) => lineOf(memory, shortened(memory.text)));
    return { text: total === 0 ? say.none : `${say.listed(first.length, total)}\n\n${lines.join('\n')}` };
  }),
};

const remember: Command = {
  name: 'remember',
  aliases: ['记住'],
  usage: { en: 'text', zh: '内容' },
  summary: { en: 'remembers something until you say otherwise', zh: '记住一件事，不会淡忘' },
  forGuests: true,
  run: withNotebook((notebook, { argument, language }) => {
    if (!argument) return BAD_ARGUMENT;
    const say = phrases[language];
    const result = notebook.remember({ text: argument });
    return { text: result.kind === 'kept' ? say.kept(result.memory.text) : say.refused[result.why] };
  }),
};

const forget: Command = {
  name: 'forget',
  aliases: ['忘记'],
  usage: { en: 'words', zh: '关键词' },
  summary: { en: 'forgets a memory', zh: '忘记一条记忆' },
  forGuests: true,
  run: withNotebook(async (notebook, { argument, language }) => {
    if (!argument) return BAD_ARGUMENT;
    const say = phrases[language];
    const result = await notebook.forget(argument);
    if (result.kind === 'one') return { text: say.forgotten(result.memory.text) };
    if (result.candidates.length === 0) return { text: say.noMatch };
    const choices = result.candidates.map(({ id, text }) => ({ label: shortened(text), command: `/forget #${id}` }));
    return { text: say.whichToForget, choices };
  }),
};

export const memoryCommands: Command[] = [show, remember, forget, personaCommand];
