import type { CommandRunner } from '../bridge/pipeline/interceptor.ts';
import { ownerContact } from '../bridge/records.ts';
import type { Services } from '../commands/services.ts';
import type { Account } from './account.ts';
import type { BridgeState, CoreApi } from './api.ts';
import { contactsApi, viewOfContact } from './contacts-api.ts';
import type { Host } from './host.ts';
import { modelsApi } from './models-api.ts';
import type { OpenFolders } from './open-folders.ts';
import { projectsApi, sessionsApi } from './sessions-api.ts';

interface Parts extends Pick<Services, 'bridge' | 'models'> {
  host: Host;
  account: Account;
  folders: OpenFolders;
  runner: CommandRunner;
}

export function coreApi({ host, bridge, models, account, folders, runner }: Parts): CoreApi {
  const { contacts, channels, approvals, turns, settings, store } = bridge;

  const commands: CoreApi['commands'] = {
    async run(contactId, line, language) {
      const contact = contacts.get(contactId);
      return store.commit(() => ({ reply: runner.run(line, { contact, sender: { id: contact.chatId }, language }) }))
        .reply;
    },
  };

  async function state(): Promise<BridgeState> {
    const accountState = await account.state();
    const owner = ownerContact(bridge);
    return {
      paused: !settings.get('enabled'),
      channels: channels.statuses(),
      account: accountState,
      model: settings.get('model') || undefined,
      owner: owner && viewOfContact(bridge, owner),
      approvals: approvals.open,
      runningTurns: turns.running.length,
    };
  }

  return {
    state,
    commands,
    account: account.api,
    models: modelsApi(models, settings, host.secrets),
    contacts: contactsApi(bridge),
    projects: projectsApi(bridge, folders),
    sessions: sessionsApi(bridge, commands),
    approvals: { answer: async (approvalId, choice) => approvals.answerAtDesk(approvalId, choice) },
  };
}
