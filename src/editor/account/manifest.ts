import type { ManifestFragment } from '../manifest-fragment.ts';

const inContacts = { menu: 'view/title', when: 'view == wechat.contacts' };

export const accountManifest: ManifestFragment = {
  commands: [
    { command: 'wechat.logIn', title: { en: 'Log In', zh: '登录' }, menus: [{ ...inContacts, group: '1_account@1' }] },
    { command: 'wechat.useToken', title: { en: 'Use Existing Token', zh: '使用已有令牌' } },
    {
      command: 'wechat.logOut',
      title: { en: 'Log Out', zh: '退出登录' },
      menus: [{ ...inContacts, group: '1_account@2' }],
    },
  ],
};
