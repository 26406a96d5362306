import { MINUTE_MS } from '../../base/clock.ts';
import { DiskWorkspace } from '../../tools/disk-workspace.ts';
import type { ApprovalRequest, ToolContext, Verdict } from '../../tools/tool.ts';
import { isAdmin } from '../access.ts';
import type { TurnScope } from '../feature.ts';
import { DAILY } from '../projects.ts';
import type { Records } from '../records.ts';
import { notesOf } from './trimmings.ts';

/** By then the user may have done the work by hand, or changed their mind. */
const LATE_AFTER_MS = 30 * MINUTE_MS;

export interface TurnControl {
  id: string;
  signal: AbortSignal;
  /** Gives up the turn's slot, and stops its clock, for as long as the user takes. */
  waitFor<T>(answer: Promise<T>): Promise<T>;
}

export function createToolContext(records: Records, scope: TurnScope, turn: TurnControl): ToolContext {
  const { approvals, sessions, projects, outbox, access, settings } = records;
  const { contact, session, sender, confined, folder, chatFolder } = scope;
  const disk = new DiskWorkspace();
  const startedAt = records.clock.now();

  async function approve(request: ApprovalRequest): Promise<Verdict> {
    if (approvals.isGranted(session.id, request)) return { allowed: true };
    const askPhone = isAdmin(access.roleOf(contact.channel, sender.id)) && !contact.isGroup && !notesOf(scope).fromDesk;
    const verdict = await turn.waitFor(approvals.ask(request, { session, askPhone, signal: turn.signal }));
    if (verdict.allowed && request.reason === 'auto-routed') sessions.update(session.id, { autoRouted: 0 });
    return verdict;
  }

  return {
    contactId: contact.id,
    senderId: sender.id,
    sessionId: session.id,
    turnId: turn.id,
    language: settings.get('language'),
    folder,
    projectId: session.projectId === DAILY ? undefined : session.projectId,
    chatFolder,
    // Looked up each time, since a window may be reloaded during the turn.
    get workspace() {
      return projects.find(session.projectId)?.workspace ?? disk;
    },
    confined,
    mode: () => (confined ? 'ask' : projects.modeOf(session.projectId)),
    get caution() {
      return confined ? undefined : cautionFor(scope, startedAt);
    },
    signal: turn.signal,
    approve,
    sendFile: (path, options) => outbox.postFile({ contactId: contact.id, sessionId: session.id }, path, options),
  };
}

function cautionFor({ items, session }: TurnScope, startedAt: number): ToolContext['caution'] {
  const late = items.some(
    ({ message, receivedAt }) => Math.max(startedAt, receivedAt) - message.createdAt > LATE_AFTER_MS,
  );
  if (late) return 'late-message';
  return session.autoRouted ? 'auto-routed' : undefined;
}
