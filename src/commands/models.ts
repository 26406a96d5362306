import { compact } from '../agents/builtin/compaction.ts';
import type { Reply } from '../bridge/menus.ts';
import { ModelError } from '../models/errors.ts';
import { explainModelError } from '../models/explain.ts';
import { BUILTIN } from '../settings/groups/agents.ts';
import { phrases as agentPhrases } from './agents-phrases.ts';
import { currentAgent } from './agents.ts';
import { BAD_ARGUMENT, type Command, type CommandContext, type Outcome } from './command.ts';
import { matching, wholeNumber } from './parse.ts';
import { phrases } from './phrases.ts';
import { currentSession } from './place.ts';

/** The models that a chat can choose from, which depend on its agent. */
interface ModelChoices {
  /** As `provider/model`, grouped by provider, or as an external agent names them. */
  refs: string[];
  current: string | undefined;
  choose(ref: string): void;
  /** Said when there are none. */
  whyNone: string;
}

async function builtinChoices({ bridge, models, contact, language }: CommandContext): Promise<ModelChoices> {
  const { chatSettings, settings } = bridge;
  return {
    refs: (await models.list()).map(({ ref }) => ref),
    current: chatSettings.get(contact.id, 'model'),
    // Choosing the default goes back to following it.
    choose: (ref) => chatSettings.set(contact.id, 'model', ref === settings.get('model') ? undefined : ref),
    whyNone: phrases[language].noModels,
  };
}

async function externalChoices({ agents, contact, language }: CommandContext, agentId: string): Promise<ModelChoices> {
  const spec = agents.choices.spec(agentId);
  const { models: refs, defaultModel } = await agents.factsOf(spec);
  return {
    refs,
    current: agents.choices.modelFor(contact.id, agentId) ?? defaultModel,
    choose: (ref) => agents.choices.chooseModel(contact.id, agentId, ref),
    whyNone: agentPhrases[language].noModelChoice(spec.name),
  };
}

function menu(text: string, refs: string[], current: string | undefined): Reply {
  return { text, choices: refs.map((ref) => ({ label: ref, current: ref === current, command: `/model ${ref}` })) };
}

async function chooseModel(context: CommandContext): Promise<Outcome> {
  const { bridge, contact, argument, language } = context;
  const say = phrases[language];
  const agentId = currentAgent(context);
  const choices = await (agentId === BUILTIN ? builtinChoices(context) : externalChoices(context, agentId));
  const { refs, current } = choices;
  if (refs.length === 0) return { text: choices.whyNone };
  if (!argument) return menu(say.models, refs, current);
  const [first, ...others] = matching(argument, refs, (ref) => [ref, ref.slice(ref.indexOf('/') + 1)]);
  if (first === undefined)
    return wholeNumber(argument) === undefined ? { text: say.noSuchModel(argument) } : BAD_ARGUMENT;
  if (others.length > 0) return menu(say.several, [first, ...others], current);
  choices.choose(first);
  const busy = bridge.turns.running.some(({ session }) => session.contactId === contact.id);
  return { text: busy ? `${say.modelChosen(first)} ${say.afterThisTurn}` : say.modelChosen(first) };
}

const models: Command = {
  name: 'models',
  aliases: ['模型列表'],
  summary: { en: 'lists the models', zh: '列出模型' },
  palette: [{ id: 'switchModel', title: { en: 'Switch Model', zh: '切换模型' } }],
  run: chooseModel,
};

const model: Command = {
  name: 'model',
  aliases: ['模型'],
  usage: { en: 'number or name', zh: '序号或名称' },
  summary: { en: 'switches model, keeping the context', zh: '切换模型，上下文保留' },
  run: chooseModel,
};

const compactNow: Command = {
  name: 'compact',
  aliases: ['压缩'],
  summary: { en: 'summarizes older messages', zh: '立即把较早的消息压缩成摘要' },
  async run(context) {
    const { bridge, contact, language } = context;
    const say = phrases[language];
    const session = currentSession(context);
    if (!session) return { text: say.nothingToCompact };
    const route = context.models.route(bridge.chatSettings.override(contact.id, 'model'));
    const result = await bridge.transcripts.use(session.id, (transcript) =>
      compact(transcript, { model: route, signal: bridge.closing, clock: bridge.clock }),
    );
    if (result.kind === 'nothing-to-merge') return { text: say.nothingToCompact };
    if (result.kind === 'compacted') return { text: say.compacted(result.mergedMessages) };
    const { error } = result;
    return {
      text: say.compactionFailed(error instanceof ModelError ? explainModelError(error, language) : say.tryLater),
    };
  },
};

export const modelCommands = [models, model, compactNow];
