import type { EditorLmTools } from '../../tools/lm-tools.ts';

export function editorLmTools(): EditorLmTools {
  return {};
}
