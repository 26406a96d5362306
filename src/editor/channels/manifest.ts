import type { ManifestFragment } from '../manifest-fragment.ts';

const inContacts = (group: string): { menu: string; when: string; group: string }[] => [
  { menu: 'view/title', when: 'view == wechat.contacts', group },
];

export const channelsManifest: ManifestFragment = {
  commands: [
    {
      command: 'wechat.setUpChannel',
      title: { en: 'Set Up Channel', zh: '设置渠道' },
      menus: inContacts('2_channels@1'),
    },
    { command: 'wechat.addChat', title: { en: 'Add Chat', zh: '添加聊天' }, menus: inContacts('2_channels@2') },
    { command: 'wechat.showOwnerCode', title: { en: 'Show Owner Code', zh: '显示主人验证码' } },
    { command: 'wechat.checkAllowList', title: { en: "Check the Reader's Allow-List", zh: '检查 Reader 白名单' } },
    {
      command: 'wechat.manageAccounts',
      title: { en: 'Manage Accounts', zh: '管理账号' },
      menus: inContacts('1_account@3'),
    },
  ],
};
