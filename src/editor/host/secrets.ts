import type * as vscode from 'vscode';
import type { Secrets } from '../../base/secrets.ts';

export function editorSecrets(storage: vscode.SecretStorage): Secrets {
  return {
    get: async (name) => storage.get(name),
    set: async (name, value) => storage.store(name, value),
    delete: async (name) => storage.delete(name),
  };
}
