import { explained } from './failure.ts';
import type { AgentSpec } from './presets.ts';
import { RemoteSession, type SessionParts } from './remote-session.ts';

export interface AgentFacts {
  /** It can be made to ask before it acts. */
  asks: boolean;
  models: string[];
  defaultModel: string | undefined;
}

/** Starts an agent only to see what it offers. No prompt is sent. */
export async function probe(
  spec: AgentSpec,
  folder: string,
  parts: SessionParts,
  signal: AbortSignal,
): Promise<AgentFacts> {
  const remote = new RemoteSession({ spec, folder, confined: false }, parts);
  try {
    await remote.open(undefined, [], signal);
    return { asks: await remote.makeAsk(), models: remote.models?.values ?? [], defaultModel: remote.models?.current };
  } catch (error) {
    throw explained(error, spec.name, parts.settings.get('language'));
  } finally {
    await remote.close();
  }
}
