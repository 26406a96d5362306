import { onNode, type ManifestFragment } from '../manifest-fragment.ts';

const view = 'wechat.contacts';

export const contactsManifest: ManifestFragment = {
  views: [{ id: view, name: { en: 'Contacts', zh: '联系人' }, initialSize: 1 }],
  viewsWelcome: [
    {
      view,
      when: 'wechat.connection == logged-out',
      contents: {
        en: 'Keep working on your open projects from WeChat. Scan a QR code to connect your phone.\n[Log In](command:wechat.logIn)\nOr [use an existing token](command:wechat.useToken).',
        zh: '在微信里继续处理已打开的项目。扫描二维码即可连接手机。\n[登录](command:wechat.logIn)\n也可以[使用已有令牌](command:wechat.useToken)。',
      },
    },
    {
      view,
      when: 'wechat.connection == expired',
      contents: {
        en: 'Your WeChat login has ended, so no messages arrive.\n[Scan Again](command:wechat.logIn)',
        zh: '微信登录已失效，收不到消息。\n[重新扫码](command:wechat.logIn)',
      },
    },
    {
      view,
      when: 'wechat.connection == paused',
      contents: {
        en: 'The bridge is paused.\n[Resume](command:wechat.resume)',
        zh: '桥接已暂停。\n[恢复](command:wechat.resume)',
      },
    },
    {
      view,
      when: 'wechat.connection == failed',
      contents: {
        en: 'The bridge could not start.\n[Show Logs](command:wechat.showLogs)',
        zh: '桥接未能启动。\n[显示日志](command:wechat.showLogs)',
      },
    },
    {
      view,
      when: 'wechat.connection =~ /^(connected|connecting|retrying)$/',
      contents: {
        en: 'You are logged in. Send the bot a message from WeChat, and the chat appears here.',
        zh: '已登录。在微信里给机器人发一条消息，聊天就会出现在这里。',
      },
    },
  ],
  commands: [
    {
      command: 'wechat.contact.admit',
      title: { en: 'Admit as Guest', zh: '设为访客' },
      icon: '$(person-add)',
      palette: 'false',
      menus: [onNode(/^contact:(stranger|blocked|admin)/, '1_role@1'), onNode(/^contact:stranger/, 'inline@1')],
    },
    {
      command: 'wechat.contact.makeAdmin',
      title: { en: 'Make Admin', zh: '设为管理员' },
      palette: 'false',
      menus: [onNode(/^contact:(stranger|blocked|guest)$/, '1_role@2')],
    },
    {
      command: 'wechat.contact.block',
      title: { en: 'Block', zh: '屏蔽' },
      icon: '$(circle-slash)',
      palette: 'false',
      menus: [onNode(/^contact:(stranger|guest|admin)/, '1_role@3'), onNode(/^contact:stranger/, 'inline@2')],
    },
  ],
};
