import * as vscode from 'vscode';
import { describeError } from '../../base/errors.ts';
import { DAILY } from '../../bridge/projects.ts';
import type { FeatureContext } from '../feature.ts';

/** VS Code waits up to five seconds for its experiments before it registers a walkthrough. */
const REGISTRATION_MS = 6000;
const RETRY_MS = 100;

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
  context.command('wechat.getStarted', async () => {
    const id = `${extension.extension.id}#start`;
    await untilRegistered(context, `${id}#loggedIn`);
    // VS Code ignores a context key that was set before it read the walkthrough.
    for (const step of reached) await vscode.commands.executeCommand('welcome.markStepComplete', `${id}#${step}`);
    await vscode.commands.executeCommand('workbench.action.openWalkthrough', id);
  });
}

/** VS Code reads walkthroughs on first use, and meanwhile opens its own instead. Until then, unticking a step fails. */
async function untilRegistered({ clock, log }: FeatureContext, stepId: string): Promise<void> {
  for (let waitedMs = 0; waitedMs < REGISTRATION_MS; waitedMs += RETRY_MS) {
    try {
      return await vscode.commands.executeCommand('welcome.markStepIncomplete', stepId);
    } catch (error) {
      log.debug(`The walkthrough is not ready: ${describeError(error)}`);
      await new Promise<void>((resolve) => clock.after(RETRY_MS, resolve));
    }
  }
}
