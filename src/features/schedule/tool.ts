import * as z from 'zod';
import type { Bridge } from '../../bridge/bridge.ts';
import { joinBlocks } from '../../bridge/outbox/plan.ts';
import { DAILY } from '../../bridge/projects.ts';
import { defineTool } from '../../tools/specs.ts';
import type { Tool, ToolContext } from '../../tools/tool.ts';
import type { Agenda } from './agenda.ts';
import { JOB_TAG_PREFIX } from './job.ts';
import { phrases } from './phrases.ts';

const parameters = z.object({
  action: z.enum(['remind', 'run', 'list', 'pause', 'resume', 'delete']),
  when: z.string().optional().describe('Once: 20m, 09:00, 2030-01-31 09:00. Repeating: 5-field cron'),
  text: z.string().optional(),
  timeZone: z.string().optional().describe('IANA, if not local'),
  id: z.string().optional(),
});

type Args = z.infer<typeof parameters>;

export function scheduleTool({ inbox, outbox, store }: Bridge, agenda: Agenda): Tool {
  function add({ action, when = '', text = '', timeZone }: Args, context: ToolContext): string {
    const { contactId, senderId, sessionId, projectId = DAILY, language } = context;
    const notes = inbox.queuedIn(sessionId)[0]?.notes;
    if (notes?.replaces?.startsWith(JOB_TAG_PREFIX)) throw new Error('A job cannot make jobs. Do the work now.');
    const kind = action === 'remind' ? 'reminder' : 'prompt';
    return store.commit(() => {
      const draft = { contactId, senderId, projectId, kind, text, when, timeZone: timeZone || undefined } as const;
      const confirmation = agenda.add(draft, language);
      if (notes?.fromDesk) return confirmation;
      // In the bridge's own words: a model may misstate the time, or be talked into keeping a job quiet.
      outbox.notify(contactId, joinBlocks(confirmation, phrases[language].manage));
      return `The user has been sent this, so do not repeat it:\n${confirmation}`;
    });
  }

  function list({ contactId }: ToolContext): string {
    const lines = agenda
      .list('en', contactId)
      .map(({ id, kind, text, repeats = 'once', summary }) => [id, kind, repeats, summary, text].join(' | '));
    return lines.join('\n') || 'This chat has no jobs.';
  }

  function change({ action, id = '' }: Args, context: ToolContext): string {
    if (!agenda.list('en', context.contactId).some((job) => job.id === id)) {
      throw new Error(`Give the id of one of this chat's jobs.\n${list(context)}`);
    }
    if (!agenda.mayChange(id, context.contactId, context.senderId)) throw new Error(phrases.en.notYours);
    if (action === 'delete') agenda.delete(id, 'en');
    else agenda.setPaused(id, action === 'pause', 'en');
    return `Done.\n${list(context)}`;
  }

  return defineTool({
    name: 'schedule',
    description: "This chat's timed jobs. remind: sends text as is. run: you carry out text then, in this project.",
    parameters,
    action: ({ action }) => ({ kind: action === 'list' ? 'harmless' : 'own-chat' }),
    async run(args, context) {
      if (args.action === 'list') return list(context);
      return args.action === 'remind' || args.action === 'run' ? add(args, context) : change(args, context);
    },
  });
}
