import { addAbortListener } from 'node:events';
import * as vscode from 'vscode';
import type { EditorLmTools } from '../../tools/lm-tools.ts';

export function editorLmTools(): EditorLmTools {
  return {
    list: () => vscode.lm.tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    async invoke(name, input, signal) {
      const cancellation = new vscode.CancellationTokenSource();
      const listener = addAbortListener(signal, () => cancellation.cancel());
      try {
        const { content } = await vscode.lm.invokeTool(
          name,
          { input, toolInvocationToken: undefined },
          cancellation.token,
        );
        return content.map(textOfPart).join('\n');
      } finally {
        listener[Symbol.dispose]();
        cancellation.dispose();
      }
    },
  };
}

function textOfPart(part: unknown): string {
  if (part instanceof vscode.LanguageModelTextPart) return part.value;
  return part instanceof vscode.LanguageModelPromptTsxPart ? JSON.stringify(part.value) : '[data left out]';
}
