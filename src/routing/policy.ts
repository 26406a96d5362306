import type { Settings } from '../settings/settings.ts';
import type { Policy } from './decide.ts';

export function policyOf(settings: Settings): Policy {
  return {
    mode: settings.get('router.mode'),
    enter: settings.get('router.enterScore'),
    margin: settings.get('router.margin'),
    leave: settings.get('router.leaveExtra'),
  };
}
