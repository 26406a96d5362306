import { type ManifestFragment, onNode } from '../manifest-fragment.ts';

const view = 'wechat.jobs';

export const scheduleManifest: ManifestFragment = {
  views: [{ id: view, name: { en: 'Jobs', zh: '定时任务' }, initialSize: 1 }],
  viewsWelcome: [
    {
      view,
      when: 'true',
      contents: {
        en: 'Get a reminder, or have the agent do something, at a time you set. You can also just ask in the chat.\n[Add Job](command:wechat.addJob)',
        zh: '在指定的时间收到提醒，或让智能体去做一件事。也可以直接在聊天里说。\n[添加定时任务](command:wechat.addJob)',
      },
    },
  ],
  commands: [
    {
      command: 'wechat.addJob',
      title: { en: 'Add Job', zh: '添加定时任务' },
      icon: '$(add)',
      menus: [{ menu: 'view/title', when: `view == ${view}`, group: 'navigation' }],
    },
    {
      command: 'wechat.job.pause',
      title: { en: 'Pause Job', zh: '暂停任务' },
      icon: '$(debug-pause)',
      palette: 'false',
      menus: [onNode(/^job:on/, '1_run'), onNode(/^job:on/, 'inline@1')],
    },
    {
      command: 'wechat.job.resume',
      title: { en: 'Resume Job', zh: '恢复任务' },
      icon: '$(play)',
      palette: 'false',
      menus: [onNode(/^job:paused/, '1_run'), onNode(/^job:paused/, 'inline@1')],
    },
    {
      command: 'wechat.job.edit',
      title: { en: 'Edit in Settings', zh: '在设置中编辑' },
      icon: '$(gear)',
      palette: 'false',
      menus: [onNode(/^job:.*:settings$/, '2_manage'), onNode(/^job:.*:settings$/, 'inline@2')],
    },
    {
      command: 'wechat.job.delete',
      title: { en: 'Delete Job…', zh: '删除任务…' },
      icon: '$(trash)',
      palette: 'false',
      menus: [onNode(/^job:.*:stored$/, '2_manage'), onNode(/^job:.*:stored$/, 'inline@2')],
    },
  ],
};
