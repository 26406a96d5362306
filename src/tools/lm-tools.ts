import { unlessAborted } from '../net/http.ts';
import { type ExternalParts, type ExternalSpec, externalTool, withinTimeLimit } from './plugins/external-tool.ts';
import type { Tool } from './tool.ts';

/** VS Code gives no sign that it has opened a dialog, and from the phone nobody sees one. */
const WHY_SLOW = 'It may be waiting for a confirmation in VS Code, which only someone at the computer can give.';

/** The tools that other extensions register with VS Code. */
export interface EditorLmTools {
  list(): ExternalSpec[];
  invoke(name: string, input: object, signal: AbortSignal): Promise<string>;
}

export function enabledLmTools(parts: ExternalParts, editor: EditorLmTools): Tool[] {
  const enabled = parts.settings.get('plugins.editorTools');
  if (enabled.length === 0) return [];
  const specs = editor.list().filter(({ name }) => enabled.includes(name));
  return specs.map((spec) =>
    externalTool(spec.name, spec, (input, { signal: stop }) =>
      withinTimeLimit(parts, { stop, hint: WHY_SLOW }, (signal) =>
        unlessAborted(editor.invoke(spec.name, input, signal), signal),
      ),
    ),
  );
}
