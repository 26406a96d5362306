import { onTestFinished } from 'vitest';
import type { Turn } from '../../../src/agents/agent.ts';
import { BuiltinAgent } from '../../../src/agents/builtin/agent.ts';
import { openTranscripts } from '../../../src/store/transcript-files.ts';
import type { Entry, ToolCall } from '../../../src/store/transcript.ts';
import type { Toolbox } from '../../../src/tools/tool.ts';
import { setUp, tools } from '../../models/support.ts';
import { tempFolder } from '../../support/basics.ts';

/** The agent on a real transcript and the simulated model, with one tool that the test may replace. */
export async function setUpAgent(entries: Entry[], ...options: Parameters<typeof setUp>) {
  const parts = await setUp(...options);
  const folder = tempFolder();
  const transcripts = openTranscripts(folder);
  const transcript = await transcripts.open('session');
  onTestFinished(() => transcript.close());
  for (const entry of entries) transcript.append(entry);
  const stop = new AbortController();
  const executed: ToolCall[] = [];
  const texts: string[] = [];
  const tool: { run: Toolbox['execute'] } = { run: async () => ({ text: 'content' }) };
  const execute: Toolbox['execute'] = (call) => {
    executed.push(call);
    return tool.run(call);
  };
  const run = (overrides: Partial<Turn> = {}) =>
    new BuiltinAgent(parts).run({
      sessionId: 'session',
      folder,
      transcript,
      instructions: 'Be brief.',
      model: undefined,
      toolbox: { specs: tools, execute, permit: async () => ({ allowed: true }) },
      signal: stop.signal,
      workedMs: () => 0,
      takeNewMessages: async () => {},
      onText: (read) => texts.push(read()),
      ...overrides,
    });
  const stored = () => transcript.recent.map(({ entry }) => entry);
  return { ...parts, transcripts, transcript, stop, executed, texts, tool, run, stored };
}
