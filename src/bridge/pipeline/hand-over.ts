import * as z from 'zod';
import { holdReason } from '../../routing/decide.ts';
import { compactSchema } from '../../tools/specs.ts';
import type { Tool } from '../../tools/tool.ts';
import type { Feature, TurnScope } from '../feature.ts';
import type { InboxItem } from '../inbox/inbox.ts';
import { DAILY } from '../projects.ts';
import type { Records } from '../records.ts';
import { titleFrom } from '../sessions.ts';
import { notesOf } from '../turns/trimmings.ts';
import { TurnRecalled, type Turns } from '../turns/turns.ts';
import { type Dispatcher, situationOf } from './dispatcher.ts';

/** Keeps the request for small talk small, however many folders are open. */
const MAX_NAMES_CHARS = 600;

const parameters = z.object({ project: z.string() });

/** Lets the agent in Daily pass a message to a project that word matching missed, within the call it makes anyway. */
export function handOver(records: Records, turns: Turns, dispatcher: Dispatcher): Feature {
  const { projects, settings, contacts, sessions, store, transcripts, clock } = records;

  const jsonSchema = compactSchema(parameters);

  const applies = ({ session, confined }: TurnScope): boolean =>
    session.projectId === DAILY && !confined && projects.open.length > 0 && settings.get('router.mode') !== 'off';

  async function refusal(scope: TurnScope): Promise<string | undefined> {
    const contact = contacts.get(scope.contact.id);
    const { placed, fromDesk, header } = notesOf(scope);
    const held = holdReason(situationOf(contact, clock.now()), settings.get('router.mode'), clock.now());
    const chosen = placed || fromDesk || header || held || contact.projectId !== DAILY;
    if (chosen) return 'The user chose to be here. Answer here; they can switch with /project.';
    return transcripts.use(scope.session.id, async ({ recent }) => {
      const start = recent.findLastIndex(({ entry }) => entry.type === 'user' && entry.inboxId === scope.items[0]?.id);
      const acted = recent.slice(start).some(({ entry }) => entry.type === 'tool-start');
      return acted ? 'Too late: this turn has already changed something. Answer here.' : undefined;
    });
  }

  function replace(scope: TurnScope, items: readonly InboxItem[], projectId: string): void {
    const { id, title } = sessions.get(scope.session.id);
    store.commit(() => {
      if (items.some(({ message }) => titleFrom(message.text) === title)) sessions.update(id, { title: '' });
      if (settings.get('router.mode') === 'ask') dispatcher.askWhere(items, [projectId]);
      else dispatcher.enter(items, projectId, false);
    });
  }

  const toolFor = (scope: TurnScope): Tool<z.output<typeof parameters>> => ({
    name: 'hand_over',
    description: "Pass the user's message to the project it is about. Call it first and alone.",
    parameters,
    jsonSchema,
    action: () => ({ kind: 'harmless' }),
    async run({ project: name }) {
      const project = projects.open.find((open) => open.name.toLowerCase() === name.trim().toLowerCase());
      if (!project) throw new Error(`The open projects are: ${projects.open.map((open) => open.name).join(', ')}.`);
      const why = await refusal(scope);
      if (why) throw new Error(why);
      turns.stintOf(scope.session.id)?.abort(new TurnRecalled((items) => replace(scope, items, project.id)));
      return 'Handed over.';
    },
  });

  return {
    name: 'hand-over',
    instructions(scope) {
      const names = JSON.stringify(projects.open.map(({ name }) => name)).slice(0, MAX_NAMES_CHARS);
      return applies(scope) ? `Open projects: ${names}. For work on one of them, call hand_over.` : undefined;
    },
    tools: (scope) => (applies(scope) ? [toolFor(scope)] : undefined),
  };
}
