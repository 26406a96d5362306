import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Secrets } from '../../src/base/secrets.ts';

/** What VS Code keeps for all its windows, settings and secrets, in files that a kill cannot tear. */
export class Profile {
  readonly folder: string;

  readonly secrets: Secrets = {
    get: async (name) => this.#read(secretFile(name)),
    set: async (name, value) => this.#write(secretFile(name), value),
    delete: async (name) => rmSync(join(this.folder, secretFile(name)), { force: true }),
  };

  constructor(folder: string) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  /** Keys lack `wechat.`. */
  settings() {
    return JSON.parse(this.#read('settings.json') ?? '{}') as Record<string, unknown>;
  }

  /** A running window sees the change after its `reloadSettings`. */
  configure(changes: Record<string, unknown>) {
    this.#write('settings.json', JSON.stringify({ ...this.settings(), ...changes }));
  }

  #read(name: string) {
    const path = join(this.folder, name);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  }

  #write(name: string, content: string) {
    const draft = join(this.folder, `draft-${process.pid}`);
    writeFileSync(draft, content);
    renameSync(draft, join(this.folder, name));
  }
}

const secretFile = (name: string) => `secret-${encodeURIComponent(name)}`;
