import { asObject, parseObject, type JsonObject } from '../../models/json.ts';
import { AgentError } from './failure.ts';
import { TOOL_SERVER_NAME } from './step.ts';

/** Under keys that users do not write. The bridge's tools pass the policy when they are called. */
const BRIDGE_RULES = { '***': 'ask', 'todowrite**': 'allow', [`${TOOL_SERVER_NAME}_**`]: 'allow' };

/** The bridge's rules replace the user's, so opencode is first asked for those, as it merges them for this folder. */
export async function opencodeAskingEnv(
  args: string[],
  outputOf: (args: string[]) => Promise<string>,
): Promise<Record<string, string>> {
  // What stands before `acp` may name the program, as with npx.
  const config = parseObject(await outputOf([...args.slice(0, Math.max(0, args.indexOf('acp'))), 'debug', 'config']));
  if (!config) throw new AgentError('no-start', '"opencode debug config" did not print its settings');
  return { OPENCODE_PERMISSION: JSON.stringify(askingRules(asObject(config.permission))) };
}

/**
 * Rules that deny what the user's deny, and ask about the rest. The last rule that matches wins, and opencode merges
 * these into the user's key by key. So each is keyed `name *`, which matches the same tools, but is new and goes last.
 */
export function askingRules(own: JsonObject): JsonObject {
  const rules = Object.entries(own).map(([tool, rule]) => {
    const patterns = Object.entries(typeof rule === 'string' ? { '*': rule } : asObject(rule));
    // opencode prints *** for the action of a pattern such as `secrets/*`, so that counts as a deny.
    const actions = patterns.map(([pattern, action]) => [
      pattern,
      action === 'allow' || action === 'ask' ? 'ask' : 'deny',
    ]);
    return { tool, actions: Object.fromEntries(actions) as Record<string, string> };
  });
  const firstDeny = rules.findIndex(({ actions }) => Object.values(actions).includes('deny'));
  const kept = firstDeny === -1 ? [] : rules.slice(firstDeny);
  return { ...BRIDGE_RULES, ...Object.fromEntries(kept.map(({ tool, actions }) => [`${tool} *`, actions])) };
}
