import type { ManifestFragment } from '../manifest-fragment.ts';
import { paletteEntries } from './entries.ts';

export const paletteManifest: ManifestFragment = {
  commands: [
    ...paletteEntries().map(({ command, title }) => ({ command, title })),
    { command: 'wechat.explainRouting', title: { en: 'Explain Routing', zh: '解释路由' } },
  ],
};
