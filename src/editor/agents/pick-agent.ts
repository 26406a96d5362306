import { parse } from 'node:path';
import * as vscode from 'vscode';
import type { AgentOffer } from '../../features/agents/start.ts';
import { BUILTIN, type AgentEntry } from '../../settings/groups/agents.ts';
import type { FeatureContext } from '../feature.ts';
import { notify } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';

/** Leaves room, within an id's limit, for a number that makes it unique. */
const MAX_ID_CHARS = 28;

interface PickedAgent {
  entry: AgentEntry;
  name: string;
}

export async function pickAgent({ client, settings }: FeatureContext): Promise<PickedAgent | undefined> {
  const offers = await client.api.agents.offers();
  const offer = await pick<AgentOffer | 'custom'>(vscode.l10n.t('Which agent?'), [
    ...offers
      .toSorted((a, b) => Number(!a.path) - Number(!b.path))
      .map((each) => ({ label: each.name, description: each.path ?? vscode.l10n.t('not installed'), value: each })),
    { label: vscode.l10n.t('Another command…'), description: 'Agent Client Protocol', value: 'custom' },
  ]);
  if (offer === 'custom') return askForCommand([BUILTIN, ...offers.map(({ id }) => id)]);
  if (!offer) return undefined;
  if (!offer.path && offer.package) {
    const command = `npm install -g ${offer.package}`;
    notify('info', vscode.l10n.t('Install {0} with "{1}", log in to it, and set it up again.', offer.name, command));
    return undefined;
  }
  return { name: offer.name, entry: settings.get('agents').find(({ id }) => id === offer.id) ?? { id: offer.id } };
}

async function askForCommand(takenIds: string[]): Promise<PickedAgent | undefined> {
  const line = await vscode.window.showInputBox({
    title: vscode.l10n.t('The command that starts the agent'),
    prompt: vscode.l10n.t('Put double quotes around a path with spaces.'),
    placeHolder: 'my-agent --acp',
    ignoreFocusOut: true,
  });
  const [command, ...args] = Array.from(line?.matchAll(/"([^"]*)"|\S+/g) ?? [], ([word, quoted]) => quoted ?? word);
  if (!command) return undefined;
  const stem = /[a-z][\w-]*/i.exec(parse(command).name)?.[0].slice(0, MAX_ID_CHARS) ?? 'agent';
  let id = stem;
  for (let number = 2; takenIds.includes(id); number++) id = `${stem}-${number}`;
  return { name: id, entry: { id, command, args } };
}
