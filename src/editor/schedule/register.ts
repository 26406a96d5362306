import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { confirm } from '../shared/notify.ts';
import { registerTree } from '../shared/tree.ts';
import { addJob } from './add.ts';
import { type JobNode, jobNode } from './node.ts';

export function registerSchedule(context: FeatureContext): void {
  const { client, language } = context;
  const { api } = client;

  registerTree(context, 'wechat.jobs', ['jobs', 'state'], async () => {
    const [jobs, contacts] = await Promise.all([api.schedule.list(language), api.contacts.list()]);
    const others = contacts.filter(({ role }) => role !== 'owner');
    return jobs.map((job) => jobNode(job, others.find(({ id }) => id === job.contactId)?.name));
  });

  context.command('wechat.addJob', () => addJob(context));
  context.command('wechat.job.pause', ({ job }: JobNode) => api.schedule.setPaused(job.id, true, language));
  context.command('wechat.job.resume', ({ job }: JobNode) => api.schedule.setPaused(job.id, false, language));
  context.command('wechat.job.edit', () =>
    vscode.commands.executeCommand('workbench.action.openSettings', '@id:wechat.jobs'),
  );
  context.command('wechat.job.delete', async ({ job }: JobNode) => {
    const question = vscode.l10n.t('Delete the job "{0}"?', job.title);
    if (await confirm(question, job.summary, vscode.l10n.t('Delete'))) await api.schedule.delete(job.id, language);
  });
}
