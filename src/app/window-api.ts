import type { BridgeEvent } from '../bridge/events.ts';
import type { EditorModels } from '../models/editor-models.ts';
import type { Workspace } from '../tools/workspace.ts';

/** Everything the leader can ask of a window, its own included. All values are plain JSON. */
export interface WindowApi {
  /** Its trusted folders on this machine's disk. */
  folders(): Promise<{ path: string; name: string }[]>;
  notify(event: BridgeEvent): Promise<void>;
  workspace: Workspace;
  /** Only ever used by the window itself, while it leads. */
  models: EditorModels;
}
