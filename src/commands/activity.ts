import { setImmediate } from 'node:timers/promises';
import { SECOND_MS } from '../base/clock.ts';
import { lastExchanges } from '../bridge/history.ts';
import { truncate } from '../text/chunk.ts';
import { shortTime } from '../text/local-time.ts';
import { redact } from '../text/redact.ts';
import { BAD_ARGUMENT, type Command } from './command.ts';
import { wholeNumber } from './parse.ts';
import { phrases } from './phrases.ts';
import { currentProject, currentSession, projectName, sessionTitle } from './place.ts';

const DEFAULT_HISTORY_TURNS = 5;
const MAX_HISTORY_TURNS = 100;

/** Of each question and answer in /history, which is for finding one's place again. */
const HISTORY_EXCERPT_CHARS = 400;
/** Far more than is shown, so that a secret that reaches into the excerpt is still seen whole. */
const REDACTED_CHARS = 8000;

function excerpt(text: string): string {
  return truncate(redact(text.slice(0, REDACTED_CHARS)).replace(/\s+/g, ' '), HISTORY_EXCERPT_CHARS) || '…';
}

const status: Command = {
  name: 'status',
  aliases: ['状态'],
  summary: { en: 'shows where you are and what is running', zh: '查看当前位置和任务' },
  run(context) {
    const { bridge, contact, language } = context;
    const say = phrases[language];
    const now = bridge.clock.now();
    const projectId = currentProject(context);
    const stints = bridge.turns.running.filter(({ session, turn }) => session.contactId === contact.id && turn);
    const turns = stints.map((stint) => {
      const name = projectName(context, stint.session.projectId);
      return stint.waitsForUser ? say.waitingForYou(name) : say.working(name, Math.round(stint.workedMs() / SECOND_MS));
    });
    const taken = stints.reduce((count, { turn }) => count + (turn?.items.length ?? 0), 0);
    const rows = [
      [say.status.project, projectName(context) + (bridge.projects.isAvailable(projectId) ? '' : say.closed)],
      [say.status.session, sessionTitle(context, currentSession(context))],
      [say.status.stay, contact.stayUntil > now ? say.until(shortTime(contact.stayUntil, now)) : say.none],
      [say.status.model, bridge.chatSettings.get(contact.id, 'model') || say.none],
      [say.status.mode, say.modes[bridge.projects.modeOf(projectId)]],
      [say.status.turn, turns.join(' / ') || say.idle],
      [say.status.queue, Math.max(0, bridge.inbox.count(contact.id, 'queued', 'link', 'gathering') - taken)],
      [say.status.held, bridge.outbox.standing(contact.id).waiting],
    ];
    return { text: rows.map(([name, value]) => `- ${name}${language === 'zh' ? '：' : ': '}${value}`).join('\n') };
  },
};

const history: Command = {
  name: 'history',
  aliases: ['历史', '记录'],
  usage: { en: '[turns]', zh: '[轮数]' },
  summary: { en: 'shows the last messages', zh: '查看最近几轮对话，敏感信息会隐去' },
  async run(context) {
    const { bridge, argument, language } = context;
    const say = phrases[language];
    const count = argument ? wholeNumber(argument) : DEFAULT_HISTORY_TURNS;
    if (!count) return BAD_ARGUMENT;
    const session = currentSession(context);
    const exchanges = session ? await lastExchanges(bridge, session.id, Math.min(count, MAX_HISTORY_TURNS)) : [];
    const turns: string[] = [];
    for (const { at, asked, answer } of exchanges) {
      const time = shortTime(at, bridge.clock.now());
      turns.push(`**${say.you}** ${time} ${excerpt(asked)}\n\n**${say.me}** ${excerpt(answer)}`);
      // A hundred long turns at a stretch would stall the editor.
      await setImmediate();
    }
    return { text: turns.join('\n\n') || say.noHistory };
  },
};

const stop: Command = {
  name: 'stop',
  aliases: ['停止', '停'],
  summary: { en: 'stops the work and clears the queue', zh: '停止任务并清空排队的消息' },
  forGuests: true,
  palette: [{ id: 'stop', title: { en: 'Stop', zh: '停止' } }],
  run(context) {
    const { bridge, contact, language } = context;
    const say = phrases[language];
    const busy = new Set(bridge.inbox.of(contact.id, 'queued').flatMap(({ sessionId }) => sessionId ?? []));
    const here = currentSession(context)?.id;
    // With nothing running here, the user means what they left running elsewhere.
    const results = (here !== undefined && busy.has(here) ? [here] : [...busy]).map((id) => bridge.turns.stop(id));
    const held = bridge.inbox.of(contact.id, 'link', 'gathering', 'menu');
    bridge.inbox.remove(held);
    const dropped = results.reduce((count, result) => count + result.dropped, held.length);
    const sentences = [results.some(({ stopped }) => stopped) && say.stopped, dropped > 0 && say.dropped(dropped)];
    return { text: sentences.filter(Boolean).join(language === 'zh' ? '' : ' ') || say.nothingToStop };
  },
};

const more: Command = {
  name: 'more',
  aliases: ['更多', '继续'],
  summary: { en: 'sends held replies', zh: '接收还没发出的回复' },
  // Any message opens the allowance again, so the held replies are this one's answer.
  run: ({ bridge, contact, language }) => ({
    text: bridge.outbox.standing(contact.id).waiting > 0 ? '' : phrases[language].nothingHeld,
  }),
  forGuests: true,
};

export const activityCommands = [status, history, stop, more];
