import { readEditable } from './files/bytes.ts';
import { decodeText } from './files/encoding.ts';
import { pathWithin, resolvePath } from './paths.ts';
import { isSecretFile } from './sensitive-files.ts';

/** It is sent with every request. */
const MAX_CHARS = 16_000;

/** The project's AGENTS.md; undefined when there is none that could be read without asking. */
export async function projectInstructions(folder: string): Promise<string | undefined> {
  const text = await readInside(folder).catch(() => undefined);
  if (!text) return undefined;
  if (text.length <= MAX_CHARS) return text;
  return `${text.slice(0, MAX_CHARS).toWellFormed()}\n[AGENTS.md goes on; read_file shows the rest]`;
}

async function readInside(folder: string): Promise<string | undefined> {
  const [root, path] = await Promise.all([resolvePath(folder, '.'), resolvePath(folder, 'AGENTS.md')]);
  const name = pathWithin(root, path);
  if (name === undefined || isSecretFile(name)) return undefined;
  const bytes = await readEditable(path);
  return bytes ? decodeText(bytes).text.replaceAll(/\r\n?/g, '\n').trim() : undefined;
}
