// Runs the extension as it ships, with no editor around it: settings and secrets are files, and views show nowhere.
import { existsSync, readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const { extensionFolder, profileFolder, dataFolder, projects, apiNames } = JSON.parse(process.argv[2]);
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const settings = readJson(profileFolder, 'settings.json');

/** Has the given members. Any other can be called, constructed or extended, and does nothing. */
function inert(members = {}) {
  return new Proxy(function () {}, {
    get(target, name) {
      if (Object.hasOwn(members, name)) return members[name];
      if (name === Symbol.toPrimitive) return () => '';
      if (name === Symbol.iterator) return () => [].values();
      return name === 'prototype' ? target.prototype : name === 'then' ? undefined : inert();
    },
    set: () => true,
    apply: () => inert(),
    construct: (target, args, derived) =>
      derived.prototype === target.prototype ? inert() : Reflect.construct(target, args, derived),
  });
}

globalThis.editor = inert({
  workspace: inert({
    isTrusted: true,
    workspaceFolders: projects.map((fsPath) => ({ name: basename(fsPath), uri: { scheme: 'file', fsPath } })),
    textDocuments: [],
    getConfiguration: () => inert({ get: (key) => settings[key], inspect: () => undefined }),
  }),
  window: inert({ createOutputChannel: () => inert({ logLevel: 3, error: console.error }) }),
  LogLevel: { Debug: 2, Info: 3, Warning: 4, Error: 5 },
  l10n: { t: (text) => text },
  lm: inert({ tools: [], selectChatModels: async () => [] }),
});
const api = `data:text/javascript,export const { ${apiNames.join()} } = globalThis.editor`;
registerHooks({
  resolve: (name, context, next) => (name === 'vscode' ? { url: api, shortCircuit: true } : next(name, context)),
});

async function readSecret(name) {
  const path = join(profileFolder, `secret-${encodeURIComponent(name)}`);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

const packageJSON = readJson(extensionFolder, 'package.json');
const { activate } = await import(pathToFileURL(join(extensionFolder, packageJSON.main)));
activate(
  inert({
    subscriptions: [],
    extension: inert({ packageJSON }),
    globalStorageUri: { fsPath: dataFolder },
    secrets: inert({ get: readSecret }),
  }),
);
