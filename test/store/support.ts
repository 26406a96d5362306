import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import type { Store, StoreError } from '../../src/store/store.ts';
import { recordingLog } from '../support/basics.ts';

export const NOTES = ['CREATE TABLE notes (id INTEGER PRIMARY KEY, body)'];

export async function openNotes(folder: string, migrations = NOTES) {
  const problems: StoreError[] = [];
  const store = await openStore({
    folder,
    migrations,
    log: recordingLog(),
    onProblem: (error) => problems.push(error),
  });
  onTestFinished(() => store.close());
  return { store, problems };
}

export const add = (store: Store, body: string) => store.run('INSERT INTO notes (body) VALUES (?)', body);

export const bodies = (store: Store) =>
  store.all<{ body: unknown }>('SELECT body FROM notes ORDER BY id').map(({ body }) => body);

export function filesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'latin1')]));
}

export function flipByte(path: string, at: (bytes: Buffer) => number) {
  const bytes = readFileSync(path);
  const position = at(bytes);
  bytes.writeUInt8(bytes.readUInt8(position) ^ 0x55, position);
  writeFileSync(path, bytes);
  return bytes;
}
