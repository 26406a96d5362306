import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { BridgeSide, PluginJob, PluginSide, Runtime } from './protocol.ts';

interface Instance {
  tools?: {
    name?: unknown;
    description?: string;
    parameters?: unknown;
    run?(input: object, runtime: Runtime): unknown;
  }[];
  destroy?(): unknown;
}

type Setup = (context: object) => Instance | undefined | Promise<Instance | undefined>;

const { id, folder, dataDir, config } = workerData as PluginJob;
let instance: Instance | undefined;

const side: PluginSide = {
  async setUp() {
    const entry = pathToFileURL(path.join(folder, 'index.mjs')).href;
    const module = (await import(entry)) as { setup?: Setup; default?: { setup?: Setup } };
    const owner = module.setup ? module : module.default;
    if (typeof owner?.setup !== 'function') throw new Error('index.mjs exports no setup function.');
    instance = await owner.setup(context());
    return (instance?.tools ?? []).map((tool) => {
      const { name, description = '', parameters = {} } = tool;
      if (typeof name !== 'string' || !tool.run) throw new Error('Every tool needs a name and a run function.');
      return { name, description: String(description), inputSchema: JSON.parse(JSON.stringify(parameters)) as unknown };
    });
  },
  async run(name, input, runtime) {
    const tool = instance?.tools?.find((candidate) => candidate.name === name);
    if (!tool?.run) throw new Error(`The plugin no longer has the tool ${name}.`);
    return JSON.stringify(await tool.run(input, runtime)) ?? 'null';
  },
  async destroy() {
    await instance?.destroy?.();
  },
};

const bridge = createBirpc<BridgeSide, PluginSide>(side, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on('message', listener),
  timeout: -1,
});

function context(): object {
  const { chat, generateImage, sendText, sendImageFile, getSessions } = bridge;
  // Plugins read it both as the manifest's list and as values by key.
  const values = config.filter(({ key }) => !(key in config)).map((field) => [field.key, field.default]);
  return {
    id,
    dataDir,
    fs,
    path,
    config: Object.assign(config, Object.fromEntries(values)) as unknown,
    log: (message: unknown, level?: string) => void bridge.log(String(message), level),
    ai: { chat, generateImage },
    wechat: { sendText, sendImageFile, getSessions, getReader: () => null },
  };
}
