import type { FeatureContext } from '../feature.ts';
import { registerKeepAwake } from './keep-awake.ts';
import { registerLmTools } from './lm-tools.ts';
import { registerWatch } from './watch.ts';

export function registerCalls(context: FeatureContext): void {
  registerWatch(context);
  registerKeepAwake(context);
  registerLmTools(context);
}
