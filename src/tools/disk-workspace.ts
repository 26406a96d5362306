import { replaceOnDisk } from './files/bytes.ts';
import type { Workspace } from './workspace.ts';

/** For folders that no window has open: there are files, but no buffers, tasks or language servers. */
export class DiskWorkspace implements Workspace {
  openFiles: Workspace['openFiles'] = async () => [];
  activeFile: Workspace['activeFile'] = async () => undefined;
  unsavedText: Workspace['unsavedText'] = async () => undefined;
  replaceFile: Workspace['replaceFile'] = replaceOnDisk;
  tasks: Workspace['tasks'] = async () => [];
  runTask: Workspace['runTask'] = needsWindow;
  cancelTask: Workspace['cancelTask'] = async () => undefined;
  diagnostics: Workspace['diagnostics'] = needsWindow;
  errorCount: Workspace['errorCount'] = async () => undefined;
  symbols: Workspace['symbols'] = needsWindow;
}

async function needsWindow(): Promise<never> {
  throw new Error('This needs the folder to be open in a VS Code window.');
}
