import type { Bilingual } from '../../base/language.ts';
import type { ManifestFragment } from '../manifest-fragment.ts';

interface ToolEntry {
  name: string;
  displayName: Bilingual;
  modelDescription: string;
  /** Each is a string, and is required unless its description starts with "Optional". */
  inputs?: Record<string, string>;
}

const tools: ToolEntry[] = [
  {
    name: 'status',
    displayName: { en: 'WeChat Status', zh: '微信状态' },
    modelDescription:
      "Tells whether the user's phone can be reached through WeChat Bridge, and lists its chats with their ids and current projects.",
  },
  {
    name: 'send_message',
    displayName: { en: 'Send WeChat Message', zh: '发送微信消息' },
    modelDescription:
      "Sends a message to the user's own phone, such as the result of long work. WeChat takes only 10 messages until the user replies, so send few.",
    inputs: { text: 'The message, in Markdown.' },
  },
  {
    name: 'send_file',
    displayName: { en: 'Send File to WeChat', zh: '发送文件到微信' },
    modelDescription: "Sends a file or picture to the user's own phone.",
    inputs: { path: 'The absolute path of the file.' },
  },
  {
    name: 'ask',
    displayName: { en: 'Ask on WeChat', zh: '通过微信提问' },
    modelDescription:
      'Asks the user a question on their phone and waits up to 30 minutes for the answer. Use it when the user is away and the work needs their decision.',
    inputs: { question: 'The question, with all that is needed to answer it on a phone.' },
  },
  {
    name: 'reset_session',
    displayName: { en: 'Reset WeChat Session', zh: '重置微信会话' },
    modelDescription: 'Starts a new session in a chat of WeChat Bridge. The old session is kept.',
    inputs: { chat: "Optional: the chat's id from wechat_status. By default the user's own chat." },
  },
];

export const callsManifest: ManifestFragment = {
  commands: [
    {
      command: 'wechat.notifyWhenDone',
      title: { en: 'Notify Me When Done', zh: '完成时通知我' },
      menus: [{ menu: 'terminal/context', when: 'true', group: '9_wechat' }],
    },
    { command: 'wechat.keepAwake', title: { en: 'Keep Awake', zh: '保持唤醒' }, palette: '!wechat.keepingAwake' },
    { command: 'wechat.allowSleep', title: { en: 'Allow Sleep', zh: '允许睡眠' }, palette: 'wechat.keepingAwake' },
  ],
  contributes: {
    languageModelTools: tools.map(({ name, displayName, modelDescription, inputs = {} }) => ({
      name: `wechat_${name}`,
      toolReferenceName: `wechat_${name}`,
      canBeReferencedInPrompt: true,
      icon: '$(device-mobile)',
      displayName,
      userDescription: displayName,
      modelDescription,
      inputSchema: {
        type: 'object',
        properties: Object.fromEntries(
          Object.entries(inputs).map(([input, description]) => [input, { type: 'string', description }]),
        ),
        required: Object.keys(inputs).filter((input) => !inputs[input]?.startsWith('Optional')),
      },
    })),
  },
};
