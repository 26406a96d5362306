import type { FeatureContext } from '../feature.ts';
import { registerTree } from '../shared/tree.ts';
import { registerMemoryActions } from './actions.ts';
import { exportMemories, importMemories } from './files.ts';
import { previewForgetting, searchMemories } from './look.ts';
import { editPersonas, importPersonas } from './personas.ts';
import { MemoriesTree, type ScopeNode } from './tree.ts';

export function registerMemories(context: FeatureContext): void {
  const { api } = context.client;
  const tree = new MemoriesTree(context);
  const redraw = registerTree(context, 'wechat.memories', ['memories', 'state'], () => tree.roots());
  context.command('wechat.memory.showMore', (listId: string) => {
    tree.pages.showMore(listId);
    redraw();
  });
  registerMemoryActions(context);
  context.command('wechat.memory.search', (node?: Partial<ScopeNode>) => searchMemories(context, node));
  context.command('wechat.memory.previewForgetting', () => previewForgetting(context));
  context.command('wechat.memory.export', () => exportMemories(api));
  context.command('wechat.memory.import', () => importMemories(api));
  context.command('wechat.persona.edit', () => editPersonas(api.personas));
  context.command('wechat.persona.import', () => importPersonas(api.personas));
}
