import type { ManifestFragment } from '../manifest-fragment.ts';

const onDisk = 'resourceScheme =~ /^(file|vscode-remote)$/';
const group = '9_wechat';

export const sendManifest: ManifestFragment = {
  commands: [
    {
      command: 'wechat.sendFile',
      title: { en: 'Send to WeChat', zh: '发送到微信' },
      palette: onDisk,
      menus: [
        { menu: 'explorer/context', when: `${onDisk} && !explorerResourceIsFolder`, group },
        { menu: 'editor/title/context', when: onDisk, group },
      ],
    },
    {
      command: 'wechat.sendSelection',
      title: { en: 'Send Selection to WeChat', zh: '发送所选内容到微信' },
      palette: 'editorHasSelection',
      menus: [{ menu: 'editor/context', when: 'editorHasSelection', group }],
    },
  ],
};
