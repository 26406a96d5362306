import type { BridgeApi } from '../../../src/app/api.ts';
import type { SharedClock } from '../../support/window-process-clock.ts';
import type { Row } from '../features/stalls.ts';
import type { Inputs } from '../inputs.ts';
import type { Stage } from '../stage.ts';

export const ROUNDS = 3;

/** A running bridge on a seeded profile, with the owner's chat in `project`. */
export interface Scene {
  stage: Stage;
  api: BridgeApi;
  clock: SharedClock;
  inputs: Inputs;
  contactId: string;
  project: string;
  configure(settings: Record<string, unknown>): Promise<void>;
  row: Row;
}
