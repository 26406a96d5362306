import { type CommandEntry, onNode, type ManifestFragment } from '../manifest-fragment.ts';

const view = 'wechat.memories';
const active = /^memory:(pinned|unpinned)/;
const anyScope = /^memoryScope:/;

type Menus = NonNullable<CommandEntry['menus']>;

const inTitle = (group: string): Menus[number] => ({ menu: 'view/title', when: `view == ${view}`, group });

function onNodes(name: string, title: CommandEntry['title'], menus: Menus, icon?: string): CommandEntry {
  return { command: `wechat.memory.${name}`, title, icon, palette: 'false', menus };
}

export const memoriesManifest: ManifestFragment = {
  views: [{ id: view, name: { en: 'Memories', zh: '记忆' }, initialSize: 2 }],
  viewsWelcome: [
    {
      view,
      when: 'config.wechat.memory.enabled',
      contents: {
        en: 'What you tell the bridge in a chat is remembered here.\n[Add Memory](command:wechat.memory.add)',
        zh: '你在聊天中说过的事会记在这里。\n[添加记忆](command:wechat.memory.add)',
      },
    },
  ],
  commands: [
    {
      command: 'wechat.memory.add',
      title: { en: 'Add Memory', zh: '添加记忆' },
      icon: '$(add)',
      menus: [inTitle('navigation@1'), onNode(anyScope, 'inline'), onNode(anyScope, '1_add')],
    },
    {
      command: 'wechat.memory.search',
      title: { en: 'Search Memories', zh: '搜索记忆' },
      icon: '$(search)',
      menus: [inTitle('navigation@2'), onNode(anyScope, '1_add@2')],
    },
    {
      command: 'wechat.memory.previewForgetting',
      title: { en: 'Preview Forgetting', zh: '预览遗忘' },
      menus: [inTitle('1_look')],
    },
    {
      command: 'wechat.memory.export',
      title: { en: 'Export Memories', zh: '导出记忆' },
      menus: [inTitle('2_files@1')],
    },
    {
      command: 'wechat.memory.import',
      title: { en: 'Import Memories', zh: '导入记忆' },
      menus: [inTitle('2_files@2')],
    },
    {
      command: 'wechat.persona.edit',
      title: { en: 'Edit Personas', zh: '编辑人设' },
      menus: [inTitle('3_personas@1')],
    },
    {
      command: 'wechat.persona.import',
      title: { en: 'Import Persona', zh: '导入人设' },
      menus: [inTitle('3_personas@2')],
    },
    onNodes('edit', { en: 'Edit…', zh: '编辑…' }, [onNode(active, '1_edit@1'), onNode(active, 'inline@1')], '$(edit)'),
    onNodes('editTags', { en: 'Change Tags…', zh: '修改标签…' }, [onNode(active, '1_edit@2')]),
    onNodes('editImportance', { en: 'Change Importance…', zh: '修改重要度…' }, [onNode(active, '1_edit@3')]),
    onNodes(
      'pin',
      { en: 'Pin', zh: '置顶' },
      [onNode(/^memory:unpinned/, '1_edit@4'), onNode(/^memory:unpinned/, 'inline@2')],
      '$(pin)',
    ),
    onNodes('unpin', { en: 'Unpin', zh: '取消置顶' }, [onNode(/^memory:pinned/, '1_edit@4')]),
    onNodes('forget', { en: 'Forget', zh: '忘记' }, [onNode(active, '2_remove@1')]),
    onNodes(
      'restore',
      { en: 'Restore', zh: '恢复' },
      [onNode(/^memory:archived/, '2_remove@1'), onNode(/^memory:archived/, 'inline')],
      '$(discard)',
    ),
    onNodes('delete', { en: 'Delete for Good…', zh: '永久删除…' }, [onNode(/^memory:/, '2_remove@2')]),
    onNodes('mergeDuplicates', { en: 'Merge Duplicates', zh: '合并重复项' }, [onNode(anyScope, '2_tidy@1')]),
    onNodes('rebuildProfile', { en: 'Rebuild Profile', zh: '重建画像' }, [onNode(/^memoryScope:speaker/, '2_tidy@2')]),
    onNodes('clear', { en: 'Forget All…', zh: '全部忘记…' }, [onNode(anyScope, '3_remove')]),
    onNodes('showMore', { en: 'Show More', zh: '显示更多' }, []),
  ],
};
