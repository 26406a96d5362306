import { readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { describeError, errorCode } from '../../base/errors.ts';
import { decodeText } from '../files/encoding.ts';

/** A real one has a few kilobytes, and all are read again at each scan. */
const MAX_MANIFEST_KILOBYTES = 256;

const manifestSchema = z.object({
  id: z.string().trim().nullish(),
  name: z.string().trim().nullish(),
  description: z.string().trim().nullish(),
  config: z.array(z.looseObject({ key: z.string(), default: z.unknown().optional() })).nullish(),
});

export interface Plugin {
  id: string;
  name: string;
  description: string;
  folder: string;
  config: { key: string; default?: unknown }[];
  /** Why it cannot run. */
  problem?: string;
}

/** Undefined for a folder that has no plugin.json. */
export async function readPlugin(folder: string): Promise<Plugin | undefined> {
  const describe = ({ id, name, description, config }: z.output<typeof manifestSchema>): Plugin => ({
    id: id || basename(folder),
    name: name || id || basename(folder),
    description: description ?? '',
    folder,
    config: config ?? [],
  });
  try {
    const path = join(folder, 'plugin.json');
    if ((await stat(path)).size > MAX_MANIFEST_KILOBYTES * 1024)
      throw new Error(`it is over ${MAX_MANIFEST_KILOBYTES} kB`);
    const { text } = decodeText(await readFile(path));
    return describe(manifestSchema.parse(JSON.parse(text)));
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : describeError(error);
    return { ...describe({}), problem: `plugin.json cannot be read: ${cause}` };
  }
}
