import * as vscode from 'vscode';
import type { Clock } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import type { Language } from '../base/language.ts';
import type { Settings } from '../settings/settings.ts';
import type { BridgeClient } from './client.ts';
import type { EditorLog } from './host/log.ts';
import { notify, showLogsAction } from './shared/notify.ts';

type CommandHandler = (...args: never[]) => unknown;

/** What every feature is registered with. */
export class FeatureContext {
  readonly extension: vscode.ExtensionContext;
  readonly client: BridgeClient;
  readonly settings: Settings;
  readonly log: EditorLog;
  readonly clock: Clock;
  /** The editor's display language, which may differ from the chat's. */
  readonly language: Language = vscode.env.language.startsWith('zh') ? 'zh' : 'en';
  readonly #handlers = new Map<string, CommandHandler>();

  constructor(parts: Pick<FeatureContext, 'extension' | 'client' | 'settings' | 'log' | 'clock'>) {
    this.extension = parts.extension;
    this.client = parts.client;
    this.settings = parts.settings;
    this.log = parts.log;
    this.clock = parts.clock;
  }

  /** Disposes of them when the extension ends. */
  own(...resources: (vscode.Disposable | Disposable)[]): void {
    for (const resource of resources) {
      this.extension.subscriptions.push(
        'dispose' in resource ? resource : { dispose: () => resource[Symbol.dispose]() },
      );
    }
  }

  /** Handles a command that the feature's manifest declares. */
  command(id: string, handler: CommandHandler): void {
    this.#handlers.set(id, handler);
  }

  runCommand(id: string, args: unknown[]): Promise<void> {
    const handler = this.#handlers.get(id);
    if (!handler) throw new Error(`No feature handles the command ${id}.`);
    return this.attempt(() => handler(...(args as never[])));
  }

  /** Never rejects: a failure is logged and shown. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.log.error(describeError(error));
      notify('error', describeError(error), showLogsAction());
    }
  }
}
