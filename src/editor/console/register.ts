import * as vscode from 'vscode';
import type { Topic } from '../../bridge/events.ts';
import { loginView } from '../account/login-view.ts';
import type { FeatureContext } from '../feature.ts';
import { confirm } from '../shared/notify.ts';
import { Page } from '../webview/page.ts';
import { type ConsoleContract, consoleRequests, type ConsoleState, type ConsoleTopic } from './requests.ts';
import { registerWalkthrough } from './walkthrough.ts';

const TOPICS: Topic[] = ['state', 'contacts', 'sessions', 'transcript', 'memories', 'plugins', 'agents'];

export function registerConsole(context: FeatureContext): void {
  const { client, settings } = context;
  const { api } = client;
  const state: ConsoleState = { revisions: {}, kept: {} };
  let beganLogin = false;

  const page = new Page<ConsoleContract>(context, {
    name: 'console',
    title: vscode.l10n.t('WeChat Console'),
    state: () => state,
    requests: consoleRequests(api, settings, {
      keep: async (name, value) => void (state.kept[name] = value),
      login: async () => loginView(await api.state()),
      async logIn() {
        beganLogin = true;
        await api.account.logIn();
      },
      logOut: () => context.runCommand('wechat.logOut', []),
      setUpModel: () => context.runCommand('wechat.setUpModel', []),
      reviewApproval: (id) => context.runCommand('wechat.reviewApprovals', [id]),
      async copyDiagnostics() {
        const editor = `${vscode.env.appName} ${vscode.version}, ${vscode.env.language}`;
        await vscode.env.clipboard.writeText(`${editor}\n${await api.console.diagnostics()}\n`);
      },
      async editInJson(key) {
        const command = `workbench.action.${vscode.env.remoteName ? 'openRemoteSettingsFile' : 'openSettingsJson'}`;
        await vscode.commands.executeCommand(command, { revealSetting: { key: `wechat.${key}` } });
      },
      async removeProvider(providerId) {
        const isSure = await confirm(
          vscode.l10n.t('Remove the provider {0}?', providerId),
          vscode.l10n.t('Its stored key is deleted, and its models leave the order of failover.'),
          vscode.l10n.t('Remove Provider'),
        );
        if (isSure) await api.console.removeProvider(providerId);
      },
    }),
    onClose() {
      // No QR code stays valid unseen.
      if (beganLogin) void context.attempt(() => api.account.cancelLogin());
      beganLogin = false;
    },
  });

  const changed = (topic: ConsoleTopic) => (): void => {
    state.revisions[topic] = (state.revisions[topic] ?? 0) + 1;
    page.update();
  };
  const watches = TOPICS.map((topic) => client.onChange([topic], changed(topic)));
  context.own(page, settings.onChange(changed('settings')), ...watches);
  context.command('wechat.openConsole', () => page.show());
  registerWalkthrough(context);
}
