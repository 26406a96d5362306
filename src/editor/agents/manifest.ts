import type { ManifestFragment } from '../manifest-fragment.ts';

export const agentsManifest: ManifestFragment = {
  commands: [{ command: 'wechat.setUpAgent', title: { en: 'Set Up Agent', zh: '设置智能体' } }],
};
