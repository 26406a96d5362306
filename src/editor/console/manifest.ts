import type { Bilingual } from '../../base/language.ts';
import type { ManifestFragment } from '../manifest-fragment.ts';

/** `id` names the step's picture, and the context key that ticks it off. */
function step(id: string, title: Bilingual, description: Bilingual): object {
  const media = { svg: `media/walkthrough/${id}.svg`, altText: title };
  return { id, title, description, media, completionEvents: [`onContext:wechat.start.${id}`] };
}

const walkthrough = {
  id: 'start',
  title: { en: 'Get Started with WeChat Bridge', zh: '开始使用 WeChat Bridge' },
  description: { en: 'Keep working on your open projects from WeChat.', zh: '在微信里继续处理已打开的项目。' },
  steps: [
    step(
      'loggedIn',
      { en: 'Log in', zh: '登录' },
      {
        en: 'Scan a QR code with WeChat. Whoever scans it becomes the owner; nobody else gets an answer until you admit them.\n[Log In](command:wechat.logIn)',
        zh: '用微信扫描二维码。扫码的人就是主人，其他人要经你允许才会得到回复。\n[登录](command:wechat.logIn)',
      },
    ),
    step(
      'hasModel',
      { en: 'Choose a model', zh: '选择模型' },
      {
        en: "Use a service you have a key for, a local model, or one of VS Code's own. The key is kept in secret storage.\n[Set Up Model](command:wechat.setUpModel)",
        zh: '可以用你有密钥的服务、本地模型，或 VS Code 自带的模型。密钥保存在密钥存储中。\n[设置模型](command:wechat.setUpModel)',
      },
    ),
    step(
      'hasMessage',
      { en: 'Send your first message', zh: '发出第一条消息' },
      {
        en: "Say hello to the bot in WeChat. It answers while this computer is awake and VS Code is open. If it does not, the console's self-test says why.\n[Open Console](command:wechat.openConsole)",
        zh: '在微信里向机器人问声好。只要电脑没有休眠、VS Code 开着，它就会回答。没有回答时，控制台的自检会告诉你原因。\n[打开控制台](command:wechat.openConsole)',
      },
    ),
    step(
      'hasProject',
      { en: 'Work on a project', zh: '处理第一个项目' },
      {
        en: 'Every open folder is a project. Ask about one by name, or send /projects and pick it. Commands ask you first, and /undo takes edits back.\n[Open Folder](command:workbench.action.files.openFolder)',
        zh: '每个打开的文件夹都是一个项目。直接说出项目名提问，或发送 /projects 来选择。运行命令前会先问你，/undo 可撤销修改。\n[打开文件夹](command:workbench.action.files.openFolder)',
      },
    ),
  ],
};

export const consoleManifest: ManifestFragment = {
  commands: [
    {
      command: 'wechat.openConsole',
      title: { en: 'Open Console', zh: '打开控制台' },
      icon: '$(dashboard)',
      menus: [{ menu: 'view/title', when: 'view == wechat.contacts', group: 'navigation@1' }],
    },
    { command: 'wechat.getStarted', title: { en: 'Get Started', zh: '入门指南' } },
  ],
  contributes: { walkthroughs: [walkthrough] },
};
