import type { Bridge } from '../../bridge/bridge.ts';
import type { Transcript } from '../../store/transcript.ts';

/** VS Code does not say who started a task. An agent's is the step that one of the running turns waits for. */
export async function isAgentTask({ turns, transcripts }: Bridge, name: string): Promise<boolean> {
  const waitsForIt = async ({ recent }: Transcript): Promise<boolean> => {
    const last = recent.at(-1)?.entry;
    if (last?.type !== 'tool-start') return false;
    const calls = recent.flatMap(({ entry }) => (entry.type === 'assistant' ? entry.toolCalls : []));
    const call = calls.findLast(({ id }) => id === last.callId);
    return call?.name === 'run_task' && call.arguments.includes(name);
  };
  const answers = await Promise.all(turns.running.map(({ session }) => transcripts.use(session.id, waitsForIt)));
  return answers.includes(true);
}
