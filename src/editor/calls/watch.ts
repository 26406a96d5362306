import * as vscode from 'vscode';
import { describeError } from '../../base/errors.ts';
import { labelOf, type RunningCommand, Watcher } from '../../features/calls/watcher.ts';
import type { FeatureContext } from '../feature.ts';
import { notify } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';
import { CommandTracker } from './tracker.ts';

export function registerWatch(context: FeatureContext): void {
  const { client, clock, settings, log } = context;
  const absentOwner = (): string | undefined => {
    const { focused, active } = vscode.window.state;
    return focused && active ? undefined : client.state?.owner?.id;
  };
  const watcher = new Watcher({ api: client.api.calls, clock, settings, absentOwner });
  context.own(
    new CommandTracker(context, watcher),
    client.onChange(['jobs'], () => {
      watcher.hearRequests().catch((error: unknown) => log.warn(`/watch was missed: ${describeError(error)}`));
    }),
  );
  context.command('wechat.notifyWhenDone', () => notifyWhenDone(context, watcher));
}

async function notifyWhenDone({ client }: FeatureContext, watcher: Watcher): Promise<void> {
  const { owner } = await client.api.state();
  if (!owner)
    return notify('info', vscode.l10n.t('There is no chat yet. Log in, then send the bot a message from WeChat.'));
  const held =
    owner.sendsLeft === 0 ? ` ${vscode.l10n.t('Send the bot any message first, or WeChat will not take it.')}` : '';
  if (watcher.running.length === 0) {
    watcher.watchNext(owner.id);
    return notify(
      'info',
      vscode.l10n.t('Nothing is running. Your phone will get the result of the next task or command.') + held,
    );
  }
  const command = await pickCommand(watcher.running);
  if (!command) return;
  if (!watcher.running.includes(command))
    return notify('info', vscode.l10n.t('"{0}" has just ended.', labelOf(command)));
  command.watchers.add(owner.id);
  notify('info', vscode.l10n.t('Your phone will get the result of "{0}".', labelOf(command)) + held);
}

async function pickCommand(running: RunningCommand[]): Promise<RunningCommand | undefined> {
  if (running.length === 1) return running[0];
  return pick(
    vscode.l10n.t('Notify Me When Done'),
    running
      .toReversed()
      .map((command) => ({ label: labelOf(command), current: command.watchers.size > 0, value: command })),
  );
}
