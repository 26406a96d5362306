import type { EditorWindow } from '../../editor/support/editor-window.ts';
import type { Size } from '../features/seed.ts';
import type { Row } from '../features/stalls.ts';
import type { Inputs } from '../inputs.ts';
import type { Stage } from '../stage.ts';

export const ROUNDS = 3;
/** Every profile has this memory. */
export const MEMORY = '我的猫叫团子';

/** A window on a seeded profile. */
export interface Scene {
  window: EditorWindow;
  stage: Stage;
  size: Size;
  inputs: Inputs;
  /** Enters the median of some rounds in the table. */
  row: Row;
  /** Leaves a cell empty, and keeps its row's place in the table. */
  skip: (name: string) => void;
}
