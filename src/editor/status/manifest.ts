import type { ManifestFragment } from '../manifest-fragment.ts';

export const statusManifest: ManifestFragment = {
  commands: [
    {
      command: 'wechat.showLogs',
      title: { en: 'Show Logs', zh: '显示日志' },
      menus: [{ menu: 'view/title', when: 'view == wechat.contacts', group: '3_logs' }],
    },
    {
      command: 'wechat.pause',
      title: { en: 'Pause', zh: '暂停' },
      icon: '$(debug-pause)',
      palette: 'config.wechat.enabled',
      menus: [{ menu: 'view/title', when: 'view == wechat.contacts && config.wechat.enabled', group: '2_running' }],
    },
    {
      command: 'wechat.resume',
      title: { en: 'Resume', zh: '恢复' },
      icon: '$(debug-start)',
      palette: '!config.wechat.enabled',
      menus: [{ menu: 'view/title', when: 'view == wechat.contacts && !config.wechat.enabled', group: 'navigation' }],
    },
  ],
};
