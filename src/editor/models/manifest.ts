import type { ManifestFragment } from '../manifest-fragment.ts';

export const modelsManifest: ManifestFragment = {
  commands: [
    {
      command: 'wechat.setUpModel',
      title: { en: 'Set Up Model', zh: '设置模型' },
      icon: '$(settings-gear)',
      menus: [{ menu: 'view/title', when: 'view == wechat.sessions', group: 'navigation@9' }],
    },
  ],
};
