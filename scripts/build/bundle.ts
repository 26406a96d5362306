import { existsSync, globSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';
import { lazyPackages } from './lazy-packages.ts';
import { thirdPartyNotices } from './notices.ts';

const NOTICES_FILE = 'ThirdPartyNotices.txt';

/** Each library looks for its WebAssembly beside the file that it was bundled into. */
export const WASM_FILES = { 'sql.js': 'dist/sql-wasm.wasm', 'silk-wasm': 'lib/silk.wasm' };

/** What CommonJS libraries expect to find around them. */
const COMMONJS_GLOBALS = [
  'import { createRequire as __createRequire } from "node:module";',
  'const require = __createRequire(import.meta.url);',
  'const __filename = import.meta.filename, __dirname = import.meta.dirname;',
].join(' ');

/** Workers are entry points of their own, and the output is flat. */
const workerUrls: Plugin = {
  name: 'worker-urls',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      const contents = source.replace(/(new URL\(\s*')[./\w-]*\/([\w-]+\.worker)\.ts'/g, "$1./$2.js'");
      return { contents, loader: 'ts' };
    });
  },
};

/** For code that runs in the extension host. */
export const hostOptions = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  // VS Code brings its own Node.
  target: 'node22',
  external: ['vscode'],
  banner: { js: COMMONJS_GLOBALS },
  plugins: [workerUrls, lazyPackages],
} satisfies BuildOptions;

/** Builds the project in `root` into `outFolder`, replacing an earlier build there. */
export async function bundle(root: string, outFolder: string): Promise<void> {
  const outdir = resolve(outFolder);
  if (existsSync(join(outdir, NOTICES_FILE))) await rm(outdir, { recursive: true });
  // Built together, each worker would cut the extension's code into more chunks, and VS Code is slow to load each.
  const metafiles = await Promise.all([
    bundleHost(root, ['src/extension.ts'], outdir, 'host'),
    bundleHost(root, globSync('src/**/*.worker.ts', { cwd: root }), outdir, 'worker'),
    bundleWebviews(root, join(outdir, 'webview')),
  ]);
  const inputs = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap((output) => Object.keys(output.inputs));
  for (const [name, file] of Object.entries(WASM_FILES)) {
    const folder = `node_modules/${name}/`;
    if (inputs.some((path) => path.includes(folder)))
      await copyFile(resolve(root, folder, file), join(outdir, basename(file)));
  }
  await mergeTranslations(root, join(outdir, 'l10n'));
  await writeFile(join(outdir, NOTICES_FILE), await thirdPartyNotices(root, inputs));
}

async function bundleHost(root: string, entryPoints: string[], outdir: string, prefix: string): Promise<Metafile> {
  const { metafile } = await build({
    ...hostOptions,
    absWorkingDir: root,
    entryPoints,
    entryNames: '[name]',
    chunkNames: `${prefix}-[name]-[hash]`,
    outdir,
    splitting: true,
    minify: true,
    // Errors are logged under the name of their class.
    keepNames: true,
    metafile: true,
  });
  return metafile;
}

async function bundleWebviews(root: string, outdir: string): Promise<Metafile> {
  const entries = globSync('webview/*/main.{ts,tsx}', { cwd: root });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: entries.map((path) => ({ in: path, out: basename(dirname(path)) })),
    outdir,
    bundle: true,
    target: 'es2022',
    jsx: 'automatic',
    jsxImportSource: 'preact',
    loader: { '.ttf': 'file', '.svg': 'dataurl' },
    minify: true,
    metafile: true,
  });
  return metafile;
}

/** Each feature keeps its own translations, and VS Code reads one file for a language. */
async function mergeTranslations(root: string, outdir: string): Promise<void> {
  const translations = {};
  for (const path of globSync('l10n/zh-cn/*.json', { cwd: root }).sort()) {
    Object.assign(translations, JSON.parse(await readFile(join(root, path), 'utf8')));
  }
  await mkdir(outdir, { recursive: true });
  await writeFile(join(outdir, 'bundle.l10n.zh-cn.json'), JSON.stringify(translations));
}
