import { globSync } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { hostOptions, WASM_FILES } from '../../scripts/build/bundle.ts';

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
  for (const [name, file] of Object.entries(WASM_FILES)) {
    await copyFile(join(ROOT, 'node_modules', name, file), join(outdir, basename(file)));
  }
  await writeFile(join(outdir, 'package.json'), '{"type":"module"}');
  return join(outdir, 'window-process-main.js');
}
