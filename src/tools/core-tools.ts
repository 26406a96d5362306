import type { Clock } from '../base/clock.ts';
import type { Settings } from '../settings/settings.ts';
import type { ChangeLog } from './changes/change-log.ts';
import { commandTool } from './commands/command-tool.ts';
import { editorTools } from './editor-tools.ts';
import { findTools } from './files/find-tools.ts';
import { readFileTool, sendFileTool } from './files/read-tools.ts';
import { writeTools } from './files/write-tools.ts';
import { sandboxAvailable } from './sandbox.ts';
import type { Tool, ToolContext } from './tool.ts';

export type CoreTools = (context: Pick<ToolContext, 'projectId' | 'confined'>) => Promise<Tool[]>;

/** Call it once: the tools are shared by all turns, so that their specs are made once. */
export function coreTools({
  changes,
  settings,
  clock,
}: {
  changes: ChangeLog;
  settings: Settings;
  clock: Clock;
}): CoreTools {
  const files = [readFileTool(clock), ...writeTools(changes), ...findTools(clock), sendFileTool()];
  const command = commandTool(settings, clock);
  const editor = editorTools(settings, clock);
  let hasSandbox: Promise<boolean> | undefined;

  return async ({ projectId, confined }) => {
    if (confined) return (await (hasSandbox ??= sandboxAvailable())) ? [...files, command] : [...files];
    return [...files, command, ...(projectId === undefined ? [] : editor)];
  };
}
