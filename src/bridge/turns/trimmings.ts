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

function isElsewhere({ sessions, contacts }: Records, { session: { id, contactId } }: TurnScope): boolean {
  return sessions.current(contactId, contacts.get(contactId).projectId)?.id !== id;
}

/** Says where a message comes from, when that is not where the user thinks they are. */
export function headerOf(records: Records, scope: TurnScope, opening: boolean): string | undefined {
  const { sessions, projects, settings } = records;
  const language = settings.get('language');
  const { daily, untitled } = bridgePhrases[language];
  const { projectId, title } = sessions.get(scope.session.id);
  const place = [projects.nameOf(projectId, daily), title || untitled] as const;
  const notes = notesOf(scope);
  if (notes.header) return notes.header;
  if (isElsewhere(records, scope)) return phrases[language].elsewhere(...place);
  return opening && notes.entered ? phrases[language].entered(...place) : undefined;
}

export function changeLine(
  records: Records,
  scope: TurnScope,
  { files, added, removed, errors }: ChangeSummary,
): string {
  const say = phrases[records.settings.get('language')];
  const review = isElsewhere(records, scope) ? say.reviewByQuote : say.review;
  return say.changed(files.length, added, removed) + (errors ? say.errors(errors.before, errors.after) : '') + review;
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
  return joinBlocks(
    changes && changeLine(records, scope, changes),
    facts.length > 0 && `— ${facts.join(' · ')}`,
    offer !== undefined && say.offer(projects.nameOf(offer, '')),
    entered && say.goHome,
  );
}
