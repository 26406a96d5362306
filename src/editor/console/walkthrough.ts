import * as vscode from 'vscode';
import { DAILY } from '../../bridge/projects.ts';
import type { FeatureContext } from '../feature.ts';

/** Ticks off the steps of Getting Started by what has really happened, however the user went about it. */
export function registerWalkthrough(context: FeatureContext): void {
  const { client, extension } = context;
  const reached = new Set<string>();
  const tickOff = (): void => {
    const { account, model, owner } = client.state ?? {};
    const steps = {
      loggedIn: account?.loggedIn,
      hasModel: model,
      hasMessage: owner?.heardAt,
      hasProject: owner && owner.projectId !== DAILY,
    };
    for (const [step, isDone] of Object.entries(steps)) {
      if (!isDone || reached.has(step)) continue;
      reached.add(step);
      void vscode.commands.executeCommand('setContext', `wechat.start.${step}`, true);
    }
  };
  context.own(client.onChange(['state'], tickOff));
  context.command('wechat.getStarted', () =>
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extension.extension.id}#start`),
  );
}
