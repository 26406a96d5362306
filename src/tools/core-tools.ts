import type { Settings } from '../settings/settings.ts';
import type { ChangeLog } from './changes/change-log.ts';
import { commandTool } from './commands/command-tool.ts';
import { editorTools } from './editor-tools.ts';
import { findTools } from './files/find-tools.ts';
import { readFileTool, sendFileTool } from './files/read-tools.ts';
import { writeTools } from './files/write-tools.ts';
import type { Lifetime } from './kept-worker.ts';
import { sandboxAvailable } from './sandbox.ts';
import type { Tool, ToolContext } from './tool.ts';

export type CoreTools = (context: Pick<ToolContext, 'projectId' | 'confined'>) => Promise<Tool[]>;

/** Call it once: the tools are shared by all turns, so that their specs are made once. */
export function coreTools(parts: Lifetime & { changes: ChangeLog; settings: Settings }): CoreTools {
  const { changes, settings, clock } = parts;
  const files = [readFileTool(clock), ...writeTools(changes, parts), ...findTools(parts), sendFileTool()];
  const command = commandTool(settings, clock);
  const editor = editorTools(settings, clock);
  let hasSandbox: Promise<boolean> | undefined;

  return async ({ projectId, confined }) => {
    if (confined) return (await (hasSandbox ??= sandboxAvailable())) ? [...files, command] : [...files];
    return [...files, command, ...(projectId === undefined ? [] : editor)];
  };
}
