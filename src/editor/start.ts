import { setImmediate } from 'node:timers/promises';
import type * as vscode from 'vscode';
import { sleep, systemClock } from '../base/clock.ts';
import { joinBridge } from '../windows/join-bridge.ts';
import { BridgeClient } from './client.ts';
import { FeatureContext } from './feature.ts';
import { onFoldersChange, projectFolders } from './host/folders.ts';
import { LanguageModels } from './host/language-models.ts';
import { createLog } from './host/log.ts';
import { editorSecrets } from './host/secrets.ts';
import { editorProxy, editorSettings } from './host/settings.ts';
import { editorLmTools } from './plugins/lm-tools.ts';
import { EditorWorkspace } from './workspace/editor-workspace.ts';

/** The views wait no longer for a bridge that is slow to start, or cannot. */
const HEAD_START_MS = 500;

export interface RunningExtension {
  runCommand(id: string, args: unknown[]): Promise<void>;
  stop(): Promise<void>;
}

/** Joins the bridge first, so that no view delays the first poll. */
export async function start(extension: vscode.ExtensionContext): Promise<RunningExtension> {
  const log = createLog(extension.subscriptions);
  const settings = editorSettings(extension.subscriptions);
  const workspace = new EditorWorkspace(systemClock);
  const listening = Promise.withResolvers<BridgeClient>();

  const member = joinBridge({
    dataFolder: extension.globalStorageUri.fsPath,
    version: (extension.extension.packageJSON as { version: string }).version,
    settings,
    secrets: editorSecrets(extension.secrets),
    log,
    clock: systemClock,
    proxy: editorProxy(extension.subscriptions),
    lmTools: editorLmTools(),
    window: {
      folders: async () => projectFolders(),
      // An alert raised while joining waits here until the features can show it.
      notify: async (event) => void listening.promise.then((client) => client.receive(event)),
      workspace,
      models: new LanguageModels(),
    },
  });

  const client = new BridgeClient(member.api, systemClock, log);
  const context = new FeatureContext({ extension, client, settings, log, clock: systemClock });
  context.own(
    client,
    workspace,
    member.onLeaderChange(() => client.reload()),
    onFoldersChange(() => void context.attempt(() => member.api.projects.refresh())),
  );
  const joined = new AbortController();
  context.own(member.onLeaderChange(() => joined.abort()));
  await sleep(systemClock, HEAD_START_MS, joined.signal);
  await setImmediate();
  const { registerFeatures } = await import('./features.ts');
  registerFeatures(context);
  listening.resolve(client);
  client.reload();

  return {
    runCommand: (id, args) => context.runCommand(id, args),
    stop: () => {
      client[Symbol.dispose]();
      return member.leave();
    },
  };
}
