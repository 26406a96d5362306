import { globSync } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { hostOptions } from '../../scripts/build/bundle.ts';

const ROOT = join(import.meta.dirname, '../..');

/** Bundles the bridge as it ships, with a stand-in for the editor. Returns the program for `WindowProcess`. */
export async function buildWindowProgram(outdir: string) {
  await build({
    ...hostOptions,
    absWorkingDir: ROOT,
    entryPoints: ['test/support/window-process-main.ts', ...globSync('src/**/*.worker.ts', { cwd: ROOT })],
    entryNames: '[name]',
    outdir,
    splitting: true,
    minify: true,
    keepNames: true,
  });
  await copyFile(join(ROOT, 'node_modules/sql.js/dist/sql-wasm.wasm'), join(outdir, 'sql-wasm.wasm'));
  await writeFile(join(outdir, 'package.json'), '{"type":"module"}');
  return join(outdir, 'window-process-main.js');
}
