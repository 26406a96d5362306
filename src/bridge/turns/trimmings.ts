import type { TurnResult } from '../../agents/agent.ts';
import type { ChangeSummary } from '../../tools/changes/change-log.ts';
import type { TurnScope } from '../feature.ts';
import type { Notes } from '../inbox/inbox.ts';
import { joinBlocks } from '../outbox/plan.ts';
import { phrases as bridgePhrases } from '../phrases.ts';
import { DAILY } from '../projects.ts';
import type { Records } from '../records.ts';
import { phrases } from './phrases.ts';

export function notesOf({ items }: Pick<TurnScope, 'items'>): Notes {
  return items.reduce<Notes>((notes, item) => ({ ...notes, ...item.notes }), {});
}

/** Says where a message comes from, when that is not where the user thinks they are. */
export function headerOf(records: Records, scope: TurnScope, opening: boolean): string | undefined {
  const { contacts, sessions, projects, settings } = records;
  const language = settings.get('language');
  const { daily, untitled } = bridgePhrases[language];
  const { id, contactId, projectId, title } = sessions.get(scope.session.id);
  const place = [projects.nameOf(projectId, daily), title || untitled] as const;
  const notes = notesOf(scope);
  if (notes.header) return notes.header;
  if (sessions.current(contactId, contacts.get(contactId).projectId)?.id !== id)
    return phrases[language].elsewhere(...place);
  return opening && notes.entered ? phrases[language].entered(...place) : undefined;
}

export function footerOf(records: Records, scope: TurnScope, result?: TurnResult, changes?: ChangeSummary): string {
  const { settings, projects } = records;
  const say = phrases[settings.get('language')];
  const { projectId } = scope.session;
  const { entered, offer } = notesOf(scope);
  const usage = settings.get('reply.footer') ? result : undefined;
  const facts = [
    projectId !== DAILY && projects.nameOf(projectId, ''),
    usage?.model,
    usage?.usage && `${usage.usage.inputTokens + usage.usage.outputTokens} tokens`,
  ].filter(Boolean);
  const errors = changes?.errors ? say.errors(changes.errors.before, changes.errors.after) : '';
  return joinBlocks(
    changes && say.changed(changes.files.length, changes.added, changes.removed) + errors + say.review,
    facts.length > 0 && `— ${facts.join(' · ')}`,
    offer !== undefined && say.offer(projects.nameOf(offer, '')),
    entered && say.goHome,
  );
}
