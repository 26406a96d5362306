import type { Plugin } from 'esbuild';

/** esbuild cannot shake `z`, which holds 260 kB of zod's messages in other languages. Only the English ones are used. */
export const englishZod: Plugin = {
  name: 'english-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};
