import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Act, Traits } from './scripted-agent.child.ts';

export const SCRIPTED_AGENT = join(import.meta.dirname, 'scripted-agent.child.ts');

interface Request {
  method: string;
  params: { sessionId?: string; prompt?: { type: string; text?: string; mimeType?: string }[] };
  pid: number;
  mode: string;
  model: string;
  /** The variable KEY, as the agent sees it. */
  key?: string;
}

/** Directs the scripted agent through files in `folder`, so that the script outlives its processes. */
export function scriptedAgent(folder: string, traits: Traits = {}) {
  mkdirSync(folder, { recursive: true });
  const save = (name: string, content: unknown) => writeFileSync(join(folder, name), JSON.stringify(content));
  save('traits.json', traits);
  save('script.json', []);
  appendFileSync(join(folder, 'requests.jsonl'), '');
  const requests = () =>
    readFileSync(join(folder, 'requests.jsonl'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Request);
  return {
    /** For `wechat.agents`. */
    entry: {
      id: 'scripted',
      command: process.execPath,
      args: ['--no-warnings', SCRIPTED_AGENT],
      env: { SCRIPT_FOLDER: folder },
      ...(traits.kind === 'narrow' ? { alwaysAsks: true } : { askMode: 'default' }),
    },
    /** What it does at each of the coming prompts. */
    will: (...prompts: Act[][]) => save('script.json', prompts),
    become: (next: Traits) => save('traits.json', next),
    methods: () => requests().map(({ method }) => method),
    prompts: () =>
      requests()
        .filter(({ method }) => method === 'session/prompt')
        .map((request) => ({ ...request, ...request.params, text: request.params.prompt?.[0]?.text })),
    loseSessions() {
      for (const name of readdirSync(folder)) if (name.startsWith('session-')) rmSync(join(folder, name));
    },
  };
}

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
