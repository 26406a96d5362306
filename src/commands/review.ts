import { codeBlock } from '../text/format.ts';
import { redactCode } from '../text/redact.ts';
import { DiskWorkspace } from '../tools/disk-workspace.ts';
import type { Mode } from '../tools/tool.ts';
import { BAD_ARGUMENT, type Command } from './command.ts';
import { matching } from './parse.ts';
import { phrases } from './phrases.ts';
import { currentProject, currentSession, projectName } from './place.ts';

/** Nobody reads more on a phone, and masking its secrets would stall the editor. */
const MAX_DIFF_CHARS = 1_000_000;

const MODES: readonly Mode[] = ['read-only', 'ask', 'full-auto'];

const mode: Command = {
  name: 'mode',
  aliases: ['模式'],
  usage: { en: '[read-only, ask or full-auto]', zh: '[只读、先确认或全自动]' },
  summary: { en: 'sets what the agent may do here unasked', zh: '设置在这个项目里可以不经确认做什么' },
  run(context) {
    const { bridge, argument, language } = context;
    const say = phrases[language];
    const projectId = currentProject(context);
    const current = bridge.projects.modeOf(projectId);
    if (!argument) {
      const choices = MODES.map((each) => ({
        label: say.modes[each],
        current: each === current,
        command: `/mode ${each}`,
      }));
      return { text: say.modeMenu(projectName(context)), choices };
    }
    const [chosen, other] = matching(argument, MODES, (each) => [
      each,
      each.replace('-', ''),
      each.replace('-', ' '),
      phrases.zh.modes[each],
    ]);
    if (!chosen || other) return BAD_ARGUMENT;
    const allowed = bridge.projects.chooseMode(projectId, chosen);
    return { text: allowed ? say.modeChosen(projectName(context), say.modes[chosen]) : say.fullAutoLocked };
  },
};

const diff: Command = {
  name: 'diff',
  aliases: ['改动'],
  summary: { en: "sends the last turn's change", zh: '查看上一轮的文件改动' },
  async run(context) {
    const session = context.quoted ?? currentSession(context);
    const patch = session && (await context.bridge.changes.diff(session.id));
    const say = phrases[context.language];
    if (!patch) return { text: say.noChanges };
    return { text: patch.length > MAX_DIFF_CHARS ? say.diffTooLarge : codeBlock(redactCode(patch), 'diff') };
  },
};

const undo: Command = {
  name: 'undo',
  aliases: ['撤销'],
  summary: { en: "takes back the last turn's file edits", zh: '撤销上一轮的文件改动' },
  palette: [{ id: 'undo', title: { en: 'Undo Last Change', zh: '撤销上一轮改动' } }],
  async run(context) {
    const { projects, sessions, turns, changes } = context.bridge;
    const say = phrases[context.language];
    const session = context.quoted ?? currentSession(context);
    if (!session) return { text: say.noChanges };
    if (turns.stintOf(session.id)) return { text: say.undoWhileBusy };
    if (!projects.isAvailable(session.projectId)) return { text: say.projectClosed };
    const outcome = await changes.undo(session.id, projects.find(session.projectId)?.workspace ?? new DiskWorkspace());
    if (outcome.kind === 'nothing') return { text: say.noChanges };
    const sentence = { undone: say.undone, changed: say.changedSince, unsaved: say.unsaved }[outcome.kind];
    const files = outcome.files.join(', ');
    if (outcome.kind === 'undone') sessions.tellModel(session.id, `The user took back your last edits to ${files}.`);
    return { text: sentence(files, projectName(context, session.projectId)) };
  },
};

export const reviewCommands = [mode, diff, undo];
