import { onNode, type ManifestFragment } from '../manifest-fragment.ts';

const view = 'wechat.sessions';
const anySession = /^session:/;

export const sessionsManifest: ManifestFragment = {
  views: [{ id: view, name: { en: 'Sessions', zh: '会话' }, initialSize: 2 }],
  viewsWelcome: [
    {
      view,
      when: '!config.wechat.model',
      contents: {
        en: "Choose the model that answers your messages: a service you have a key for, a local one, or one of VS Code's own.\n[Set Up Model](command:wechat.setUpModel)",
        zh: '选择用来回答消息的模型：你有密钥的服务、本地模型，或 VS Code 自带的模型。\n[设置模型](command:wechat.setUpModel)',
      },
    },
  ],
  commands: [
    {
      command: 'wechat.session.open',
      title: { en: 'Open Transcript', zh: '打开对话记录' },
      palette: 'false',
      menus: [onNode(anySession, '1_open@1')],
    },
    {
      command: 'wechat.session.openChanges',
      title: { en: 'Open Last Change', zh: '查看最近的改动' },
      icon: '$(diff)',
      palette: 'false',
      menus: [onNode(anySession, '1_open@2'), onNode(anySession, 'inline@2')],
    },
    {
      command: 'wechat.session.switchTo',
      title: { en: 'Switch to This Session', zh: '切换到此会话' },
      icon: '$(arrow-swap)',
      palette: 'false',
      menus: [onNode(/^session:other/, '1_open@3'), onNode(/^session:other/, 'inline@1')],
    },
    {
      command: 'wechat.session.rename',
      title: { en: 'Rename…', zh: '重命名…' },
      palette: 'false',
      menus: [onNode(anySession, '2_manage@1')],
    },
    {
      command: 'wechat.session.export',
      title: { en: 'Export as Markdown…', zh: '导出为 Markdown…' },
      palette: 'false',
      menus: [onNode(anySession, '2_manage@2')],
    },
    {
      command: 'wechat.session.archive',
      title: { en: 'Archive', zh: '归档' },
      palette: 'false',
      menus: [onNode(/^session:(current|other)/, '3_remove@1')],
    },
    {
      command: 'wechat.session.restore',
      title: { en: 'Restore', zh: '取消归档' },
      palette: 'false',
      menus: [onNode(/^session:archived/, '3_remove@1')],
    },
    {
      command: 'wechat.session.delete',
      title: { en: 'Delete…', zh: '删除…' },
      palette: 'false',
      menus: [onNode(anySession, '3_remove@2')],
    },
    { command: 'wechat.sessions.showMore', title: { en: 'Show More', zh: '显示更多' }, palette: 'false' },
    {
      command: 'wechat.setProjectMode',
      title: { en: 'Set Project Mode', zh: '设置项目模式' },
      icon: '$(shield)',
      menus: [onNode(/^project$/, '1_mode'), onNode(/^project$/, 'inline')],
    },
  ],
};
