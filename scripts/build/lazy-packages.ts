import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';

/** As an `.mjs` file, the wrapper gets Node's meaning of `default`. */
const WRAPPER_ENDING = '.lazy.mjs';
const PACKAGE_NAME = /^(?!node:|vscode$)[@\w]/;

/**
 * A chunk split from a CommonJS package has only a default export, so `const { request } = await import('undici')`
 * would pass every test and fail once bundled. This gives each such chunk the names that Node gives the package.
 */
export const lazyPackages: Plugin = {
  name: 'lazy-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@\w]/ }, async ({ kind, importer, path, resolveDir }) => {
      if (kind !== 'dynamic-import' || importer.includes('node_modules') || !PACKAGE_NAME.test(path)) return undefined;
      const { path: file, errors } = await bundler.resolve(path, { kind: 'import-statement', resolveDir });
      return errors.length > 0 ? { errors } : { path: file + WRAPPER_ENDING };
    });
    bundler.onLoad({ filter: /\.lazy\.mjs$/ }, async ({ path }) => {
      const file = path.slice(0, -WRAPPER_ENDING.length);
      const names = Object.keys(await import(pathToFileURL(file).href)).filter((name) => /^[\w$]+$/.test(name));
      return {
        contents: `export { ${names.join(', ')} } from ${JSON.stringify(file)};`,
      };
    });
  },
};
