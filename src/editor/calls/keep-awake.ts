import * as vscode from 'vscode';
import { describeError } from '../../base/errors.ts';
import { Inhibitor } from '../../features/calls/inhibitor.ts';
import type { FeatureContext } from '../feature.ts';
import { notify } from '../shared/notify.ts';

const TOLD_KEY = 'keepAwake.failureTold';

/** "Keep Awake" belongs to the window where it was turned on; the leader holds off sleep for turns. */
export function registerKeepAwake(context: FeatureContext): void {
  const { client, settings, extension, log } = context;
  const item = vscode.window.createStatusBarItem('wechat.awake', vscode.StatusBarAlignment.Right);
  item.name = vscode.l10n.t('WeChat: Keep Awake');
  item.text = `$(coffee) ${vscode.l10n.t('Awake')}`;
  let heldForTurn = false;

  const inhibitor = new Inhibitor(settings, (cause) => {
    tellFailure(cause);
    draw();
  });

  function draw(): void {
    const byUser = inhibitor.isHolding;
    item.command = byUser ? 'wechat.allowSleep' : 'wechat.keepAwake';
    item.tooltip = byUser
      ? vscode.l10n.t('The computer stays awake while this window is open. Click to allow sleep.')
      : vscode.l10n.t('The computer stays awake while the agent works. Click to keep it awake afterwards too.');
    if (byUser || heldForTurn) item.show();
    else item.hide();
    void vscode.commands.executeCommand('setContext', 'wechat.keepingAwake', byUser);
  }

  async function followLeader(): Promise<void> {
    const { holding, failure } = await client.api.calls.vigil();
    if (holding !== heldForTurn) {
      heldForTurn = holding;
      draw();
    }
    if (failure === undefined || extension.globalState.get(TOLD_KEY)) return;
    tellFailure(failure);
    await extension.globalState.update(TOLD_KEY, true);
  }

  context.own(
    item,
    inhibitor,
    client.onChange(['jobs', 'state'], () => {
      followLeader().catch((error: unknown) => log.debug(`The leader did not answer: ${describeError(error)}`));
    }),
  );
  context.command('wechat.keepAwake', () => {
    inhibitor.hold();
    draw();
  });
  context.command('wechat.allowSleep', () => {
    inhibitor.release();
    draw();
  });
}

function tellFailure(cause: string): void {
  notify(
    'warning',
    vscode.l10n.t(
      'The computer cannot be kept awake ({0}). It answers nothing while it sleeps, so turn off sleep in its power settings.',
      cause,
    ),
  );
}
