import { SECOND_MS } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Language } from '../../base/language.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import type { Contact } from '../../bridge/contacts.ts';
import { planLetter } from '../../bridge/outbox/plan.ts';
import { DAILY } from '../../bridge/projects.ts';
import { ownerContact } from '../../bridge/records.ts';
import { ModelError } from '../../models/errors.ts';
import { explainModelError } from '../../models/explain.ts';
import { BUILTIN } from '../../settings/groups/agents.ts';
import { redact } from '../../text/redact.ts';
import type { AgentsFeature } from '../agents/start.ts';
import type { FeatureParts } from '../parts.ts';
import { phrases } from './phrases.ts';
import { rehearse } from './rehearsal.ts';

/** Enough for a reasoning model to write one sentence. */
const TURN_TIMEOUT_SECONDS = 90;

type Parts = FeatureParts & { agents: AgentsFeature };
type Say = (typeof phrases)[Language];

interface SelfTestStep {
  id: keyof Say['steps'];
  name: string;
  outcome: 'passed' | 'failed' | 'skipped';
  detail: string;
  ms: number;
}

export interface SelfTestReport {
  verdict: string;
  steps: SelfTestStep[];
  /** The start of what the phone would have shown. */
  preview: string | undefined;
}

/** Takes a message through routing, a turn and formatting. Nothing is sent to a chat, and nothing is kept. */
export async function selfTest(
  parts: Parts,
  { language, text, contact: given }: { language: Language; text: string; contact?: Contact },
): Promise<SelfTestReport> {
  const { bridge } = parts;
  const contact = given ?? ownerContact(bridge) ?? standIn(bridge);
  const say = phrases[language];
  const message = text.trim() || say.message;
  const steps: SelfTestStep[] = [];

  async function step<T>(id: SelfTestStep['id'], work: () => Checked<T> | Promise<Checked<T>>): Promise<T | undefined> {
    const startedAt = bridge.clock.now();
    const { value, outcome, detail } = await Promise.resolve()
      .then(work)
      .catch((error: unknown): Checked<T> => ({ outcome: 'failed', detail: explain(error, language) }));
    steps.push({ id, name: say.steps[id], outcome, detail: redact(detail), ms: bridge.clock.now() - startedAt });
    return value;
  }

  await step('settings', () => checkSettings(bridge, say));
  await step('connection', () => checkConnection(bridge, say));
  const projectId = (await step('routing', () => checkRouting(bridge, message, say))) ?? DAILY;
  const answer = await step('turn', () => checkTurn(parts, { contact, projectId, text: message }, say));
  const preview = await step('formatting', () => checkFormatting(bridge, contact, answer, say));
  const failed = steps.filter(({ outcome }) => outcome === 'failed').map(({ name }) => name);
  return { verdict: failed.length > 0 ? say.failedAt(failed) : say.passed, steps, preview };
}

type Checked<T = never> = Pick<SelfTestStep, 'outcome' | 'detail'> & { value?: T };

function explain(error: unknown, language: Language): string {
  return error instanceof ModelError ? explainModelError(error, language) : describeError(error);
}

/** Stands in for the owner's chat before their first message. It is not stored. */
function standIn({ channels }: Bridge): Contact {
  const channel = channels.statuses()[0]?.id ?? '';
  const chat = { id: 'self-test', channel, chatId: 'self-test', isGroup: 0, name: '', replyContext: null } as const;
  return { ...chat, projectId: DAILY, stayUntil: 0, switchedAt: 0, heardAt: 0 };
}

function checkSettings({ settings }: Bridge, say: Say): Checked {
  const problems = settings.problems().map(({ key, message }) => `wechat.${key}: ${message}`);
  if (problems.length > 0) return { outcome: 'failed', detail: problems.join('; ') };
  return { outcome: 'passed', detail: say.settingsValid };
}

function checkConnection({ settings, channels }: Bridge, say: Say): Checked {
  if (!settings.get('enabled')) return { outcome: 'failed', detail: say.paused };
  const inUse = channels.statuses().filter(({ status }) => status.state !== 'off' && status.state !== 'logged-out');
  const lines = inUse.map(({ id, status }) => {
    if (status.state === 'retrying') return say.retrying(id, status.cause);
    return say[status.state === 'connected' || status.state === 'expired' ? status.state : 'connecting'](id);
  });
  const isUp = inUse.length > 0 && inUse.every(({ status }) => status.state === 'connected');
  return { outcome: isUp ? 'passed' : 'failed', detail: lines.join(' ') || say.noChannel };
}

async function checkRouting({ router, projects }: Bridge, text: string, say: Say): Promise<Checked<string>> {
  const { verdict, scores } = await router.explain(text);
  if (verdict.kind !== 'switch')
    return { outcome: 'passed', detail: verdict.kind === 'menu' ? say.getsMenu : say.staysInDaily(scores.length) };
  return { outcome: 'passed', detail: say.goesTo(projects.nameOf(verdict.projectId, '')), value: verdict.projectId };
}

async function checkTurn(
  parts: Parts,
  message: { contact: Contact; projectId: string; text: string },
  say: Say,
): Promise<Checked<string>> {
  const { clock, closing, chatSettings, settings } = parts.bridge;
  const agentId = parts.agents.choices.agentFor(message.contact.id, message.projectId, false);
  if (agentId !== BUILTIN) {
    const { id, name } = parts.agents.choices.spec(agentId);
    for (const entry of settings.get('agents')) if (entry.id === id) await parts.agents.api.test(entry);
    return { outcome: 'passed', detail: say.agentStarted(name), value: message.text };
  }
  const timeout = new AbortController();
  const timer = clock.after(TURN_TIMEOUT_SECONDS * SECOND_MS, () =>
    timeout.abort(new Error(say.timedOut(TURN_TIMEOUT_SECONDS))),
  );
  try {
    const signal = AbortSignal.any([closing, timeout.signal]);
    const { text, model, toolCount } = await rehearse(parts, { ...message, signal });
    const first = chatSettings.get(message.contact.id, 'model');
    if (first && first !== model) return { outcome: 'failed', detail: say.onlyFallback(first, model), value: text };
    return { outcome: 'passed', detail: say.answered(model, toolCount), value: text };
  } finally {
    timer[Symbol.dispose]();
  }
}

function checkFormatting(bridge: Bridge, contact: Contact, markdown: string | undefined, say: Say): Checked<string> {
  if (markdown === undefined) return { outcome: 'skipped', detail: say.skipped };
  const { settings, channels } = bridge;
  const { abilities, limits } = channels.get(contact.channel);
  const planned = planLetter(
    { markdown },
    {
      style: abilities.markdown ? settings.get('reply.format') : 'plain',
      maxChars: Math.min(settings.get('reply.maxChars'), limits.maxChars),
      slots: limits.allowance?.sends ?? Infinity,
      canSendFiles: abilities.files,
      language: settings.get('language'),
    },
  );
  const preview = planned.find((part) => part.kind === 'text')?.text;
  return { outcome: 'passed', detail: say.formatted(planned.length), value: preview };
}
