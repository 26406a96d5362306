import * as vscode from 'vscode';
import type { Log } from '../../base/log.ts';
import { redact } from '../../text/redact.ts';

export interface EditorLog extends Log {
  show(): void;
}

export function createLog(subscriptions: vscode.Disposable[]): EditorLog {
  const channel = vscode.window.createOutputChannel('WeChat Bridge', { log: true });
  let isOpen = true;
  // The bridge still logs while it shuts down, and a closed channel throws.
  subscriptions.push({ dispose: () => (isOpen = false) }, channel);
  const writer = (method: keyof Log, level: vscode.LogLevel) => (line: string) => {
    if (isOpen && channel.logLevel <= level) channel[method](redact(line));
  };
  return {
    debug: writer('debug', vscode.LogLevel.Debug),
    info: writer('info', vscode.LogLevel.Info),
    warn: writer('warn', vscode.LogLevel.Warning),
    error: writer('error', vscode.LogLevel.Error),
    show: () => channel.show(),
  };
}
