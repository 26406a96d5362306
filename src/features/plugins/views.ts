import { enabledLmTools } from '../../tools/lm-tools.ts';
import type { Source } from '../../tools/plugins/source.ts';
import type { Tool } from '../../tools/tool.ts';
import type { FeatureParts } from '../parts.ts';
import type { PluginView } from './api.ts';

/** Without a source, it is off. */
export function standingOf(
  source: Source | undefined,
  leftOut: WeakSet<Tool>,
): Pick<PluginView, 'state' | 'failure' | 'tools'> {
  if (!source) return { state: 'off', failure: undefined, tools: [] };
  const missing = source.tools.filter((tool) => leftOut.has(tool)).map(({ name }) => name);
  const note = `Left out, because the name is taken or there are too many tools: ${missing.join(', ')}.`;
  return {
    state: source.state,
    failure: source.failure ?? (missing.length > 0 ? note : undefined),
    tools: source.tools.map(({ name }) => name),
  };
}

/** None while no tool of VS Code is enabled. */
export function editorViews({ bridge, lmTools }: FeatureParts): PluginView[] {
  const enabled = bridge.settings.get('plugins.editorTools');
  if (!lmTools || enabled.length === 0) return [];
  const known = lmTools.list().map(({ name }) => name);
  const missing = enabled.filter((name) => !known.includes(name));
  return [
    {
      kind: 'editor',
      id: 'vscode',
      name: 'VS Code',
      description: '',
      state: 'ready',
      failure: missing.length > 0 ? `VS Code has no tool named ${missing.join(', ')}.` : undefined,
      tools: enabledLmTools(bridge, lmTools).map(({ name }) => name),
      folder: undefined,
    },
  ];
}
