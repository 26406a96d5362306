import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { BuiltinAgent } from '../agents/builtin/agent.ts';
import { ShutdownError } from '../agents/shutdown.ts';
import { describeError } from '../base/errors.ts';
import { createBridge, serve } from '../bridge/bridge.ts';
import { type Core, reportFault } from '../bridge/core.ts';
import { createRecords } from '../bridge/records.ts';
import { IlinkChannel } from '../channels/ilink/channel.ts';
import { otherChannels } from '../channels/others.ts';
import { createCommandRunner } from '../commands/runner.ts';
import { apisOf, startFeatures, stopFeatures } from '../features/features.ts';
import { compaction, projectWork } from '../features/work.ts';
import { Embeddings } from '../models/embeddings.ts';
import { ModelRegistry } from '../models/registry.ts';
import { Http } from '../net/http.ts';
import { Router } from '../routing/router.ts';
import { migrations } from '../store/migrations.ts';
import { openStore } from '../store/open.ts';
import { openTranscripts } from '../store/transcript-files.ts';
import { ChangeLog } from '../tools/changes/change-log.ts';
import { Account } from './account.ts';
import type { BridgeApi } from './api.ts';
import { Broadcast } from './broadcast.ts';
import { consoleApi } from './console/api.ts';
import { coreApi } from './core-api.ts';
import type { Host, Windows } from './host.ts';
import { loginSecretName } from './login-secret.ts';
import { OpenFolders } from './open-folders.ts';

export interface RunningBridge {
  api: BridgeApi;
  stop(): Promise<void>;
}

/** Puts the whole bridge together. Only the leading window calls it. */
export async function startBridge(host: Host, windows: Windows): Promise<RunningBridge> {
  const { dataFolder, settings, clock, log } = host;
  const desk = new Broadcast(host, windows);
  const onProblem = (error: unknown): void => reportFault({ log, desk }, 'The store', error);
  const store = await openStore({ folder: join(dataFolder, 'store'), migrations, log, onProblem });
  await setImmediate();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const core: Core = { dataFolder, store, settings, clock, log, desk, closing: closing.signal };

  const http = new Http(host.proxy);
  const models = new ModelRegistry({ ...host, http, editorModels: host.window.models });
  const embeddings = new Embeddings({ ...core, http, models });
  const router = new Router({ ...core, http, embeddings });
  const ilink = new IlinkChannel({ ...host, http, secretName: loginSecretName(dataFolder) });

  const channels = [ilink, ...otherChannels({ ...host, http })];
  const records = createRecords(core, channels, openTranscripts(join(dataFolder, 'sessions')));
  const builtinAgent = new BuiltinAgent({ ...core, models });
  const bridge = createBridge(records, {
    builtinAgent,
    senses: models,
    router,
    changes: new ChangeLog(dataFolder, clock),
  });
  const account = new Account(bridge, ilink, host.secrets);
  const folders = new OpenFolders(bridge, windows);
  bridge.features.add(projectWork(bridge), compaction(bridge, models), folders.feature);

  const { secrets, version, lmTools } = host;
  const parts = { bridge, models, embeddings, builtinAgent, http, secrets, version, lmTools };
  const features = startFeatures(parts);
  const services = { ...parts, ...features };
  const runner = createCommandRunner(services);
  await Promise.all([folders.refresh(), setImmediate()]);
  const serving = serve(bridge, runner);
  // Reads the keys now: SecretStorage is slow, and in a remote window it may be out of reach when they are needed.
  for (const ref of [settings.get('model'), ...settings.get('fallbackModels')]) {
    models.endpoint(ref).catch((error: unknown) => log.debug(`No key read: ${describeError(error)}`));
  }

  return {
    api: {
      ...coreApi({ host, bridge, models, account, folders, runner }),
      ...apisOf(features),
      console: consoleApi(services),
    },
    async stop() {
      closing.abort(new ShutdownError());
      for (const part of [account, folders, router, desk]) part[Symbol.dispose]();
      await Promise.all([serving, stopFeatures(features)]);
      await Promise.all([store.close(), http.close()]);
    },
  };
}
