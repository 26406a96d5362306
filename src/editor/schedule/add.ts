import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import { isAdmin } from '../../bridge/access.ts';
import { DAILY } from '../../bridge/projects.ts';
import type { JobDraft } from '../../features/schedule/job.ts';
import { formatForChat } from '../../text/format.ts';
import type { FeatureContext } from '../feature.ts';
import { projectName } from '../shared/names.ts';
import { notify } from '../shared/notify.ts';
import { pick, pickContact } from '../shared/pick.ts';

export async function addJob(context: FeatureContext): Promise<void> {
  const { client, language } = context;
  const contact = await pickContact(client);
  if (!contact) return;
  const kind = await pick<JobDraft['kind']>(vscode.l10n.t('Add Job'), [
    { label: vscode.l10n.t('Reminder'), description: vscode.l10n.t('Sends your text as it is'), value: 'reminder' },
    { label: vscode.l10n.t('Work for the agent'), description: vscode.l10n.t('Sends its answer'), value: 'prompt' },
  ]);
  if (!kind) return;
  const projectId = kind === 'prompt' ? await pickProject(context, contact) : DAILY;
  if (!projectId) return;
  const text = await vscode.window.showInputBox({
    title: vscode.l10n.t('Add Job'),
    prompt: kind === 'prompt' ? vscode.l10n.t('What should the agent do?') : vscode.l10n.t('What should it say?'),
    ignoreFocusOut: true,
  });
  const when = text?.trim() && (await askWhen(context, contact));
  if (!text || !when) return;
  const confirmation = await client.api.schedule.add({ contactId: contact.id, projectId, kind, text, when }, language);
  notify('info', formatForChat(confirmation, 'plain').replaceAll('\n\n', ' · '));
}

async function pickProject({ client }: FeatureContext, { role }: ContactView): Promise<string | undefined> {
  if (!isAdmin(role)) return DAILY;
  const projects = (await client.api.projects.list()).filter(({ open }) => open);
  return pick(
    vscode.l10n.t('Where should the job run?'),
    projects.map(({ id, name }) => ({ label: projectName(name), value: id })),
  );
}

async function askWhen({ client, language }: FeatureContext, { id }: ContactView): Promise<string | undefined> {
  const { Info, Error: Wrong } = vscode.InputBoxValidationSeverity;
  return vscode.window.showInputBox({
    title: vscode.l10n.t('Add Job'),
    placeHolder: vscode.l10n.t('When? 20m, 09:00, 2030-01-31 09:00, or cron such as 0 9 * * 1-5'),
    ignoreFocusOut: true,
    async validateInput(when) {
      if (!when) return undefined;
      const { ok, text } = await client.api.schedule.preview(id, when, language);
      return { message: text, severity: ok ? Info : Wrong };
    },
  });
}
