import * as vscode from 'vscode';
import type { FeatureContext } from '../feature.ts';
import { notify } from '../shared/notify.ts';

/** Tells of each bad value once, for as long as it stays bad. */
export function reportBadSettings({ settings, log }: FeatureContext): Disposable {
  let reported = new Map<string, string>();
  const report = (): void => {
    const problems = settings.problems();
    for (const { key, message } of problems) {
      if (reported.get(key) === message) continue;
      const name = `wechat.${key}`;
      log.warn(`The setting ${name} is ignored: ${message}`);
      notify('warning', vscode.l10n.t('The setting {0} is not valid, so its default is used. {1}', name, message), {
        title: vscode.l10n.t('Open Setting'),
        command: 'workbench.action.openSettings',
        args: [name],
      });
    }
    reported = new Map(problems.map(({ key, message }) => [key, message]));
  };
  report();
  return settings.onChange(report);
}
