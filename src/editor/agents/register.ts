import * as vscode from 'vscode';
import { isAdmin, isAdmitted } from '../../bridge/access.ts';
import { DAILY } from '../../bridge/projects.ts';
import type { AgentTarget } from '../../features/agents/choices.ts';
import type { AgentEntry } from '../../settings/groups/agents.ts';
import type { FeatureContext } from '../feature.ts';
import { contactName } from '../shared/names.ts';
import { notify, withProgress } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';
import { pickAgent } from './pick-agent.ts';

export function registerAgents(context: FeatureContext): void {
  context.command('wechat.setUpAgent', () => setUpAgent(context));
}

/** Nothing is saved until the agent has opened a session. */
async function setUpAgent(context: FeatureContext): Promise<void> {
  const { client, settings } = context;
  const chosen = await pickAgent(context);
  if (!chosen) return;
  const { entry, name } = chosen;
  const { asks } = await withProgress(vscode.l10n.t('Starting {0}…', name), () => client.api.agents.test(entry));
  const known = settings.get('agents');
  if (!known.some(({ id }) => id === entry.id)) await settings.set('agents', [...known, entry]);

  const target = await pickTarget(context, entry, name);
  if (target === 'default') await settings.set('agent', entry.id);
  else if (target) await client.api.agents.choose(target, entry.id);
  if (asks) return notify('info', vscode.l10n.t('{0} is set up. Switch agents from the phone with /agent.', name));
  notify(
    'warning',
    vscode.l10n.t(
      '{0} is set up, but runs only in full-auto projects until its entry in wechat.agents says how it asks (askMode or alwaysAsks).',
      name,
    ),
  );
}

async function pickTarget(
  { client: { api } }: FeatureContext,
  { guests }: AgentEntry,
  name: string,
): Promise<AgentTarget | 'default' | undefined> {
  const [projects, contacts] = await Promise.all([api.projects.list(), api.contacts.list()]);
  return pick<AgentTarget | 'default' | undefined>(vscode.l10n.t('Where should {0} work?', name), [
    ...projects
      .filter(({ id, open }) => open && id !== DAILY)
      .map((project) => ({
        label: project.name,
        description: vscode.l10n.t('project'),
        value: { projectId: project.id },
      })),
    ...contacts
      .filter(({ role }) => isAdmin(role) || (guests && isAdmitted(role)))
      .map((contact) => ({
        label: contactName(contact),
        description: vscode.l10n.t('chat'),
        value: { contactId: contact.id },
      })),
    { label: vscode.l10n.t('Wherever no other agent was chosen'), value: 'default' },
    { label: vscode.l10n.t('Nowhere yet'), value: undefined },
  ]);
}
