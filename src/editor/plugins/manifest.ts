import type { ManifestFragment } from '../manifest-fragment.ts';

export const pluginsManifest: ManifestFragment = {
  commands: [
    { command: 'wechat.newPlugin', title: { en: 'New Plugin', zh: '新建插件' } },
    { command: 'wechat.managePlugins', title: { en: 'Manage Plugins', zh: '管理插件' } },
    { command: 'wechat.chooseEditorTools', title: { en: 'Choose VS Code Tools', zh: '选择 VS Code 工具' } },
    { command: 'wechat.setToolKey', title: { en: 'Set Tool Key', zh: '设置工具密钥' } },
  ],
};
