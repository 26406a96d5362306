import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Entry, Positioned, SummaryEntry } from '../../src/store/transcript.ts';
import { ChangeLog } from '../../src/tools/changes/change-log.ts';
import { coreTools } from '../../src/tools/core-tools.ts';
import { DiskWorkspace } from '../../src/tools/disk-workspace.ts';
import type { ApprovalRequest, Tool, ToolContext, Verdict } from '../../src/tools/tool.ts';
import { createToolbox } from '../../src/tools/toolbox.ts';
import { recordingLog, tempFolder } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';
import { memorySettings } from '../support/settings.ts';

interface Options extends Partial<ToolContext> {
  files?: Record<string, string | Uint8Array>;
  settings?: Record<string, unknown>;
  extraTools?: Tool[];
}

export function untilTestEnds() {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  return closing.signal;
}

/** A project on the real disk with the real tools. The user says no until `user.verdict` is changed. */
export async function project({ files = {}, settings: values, extraTools = [], ...overrides }: Options = {}) {
  const home = tempFolder();
  const folder = join(home, 'my project');
  const chatFolder = join(home, '.vscode-server', 'chat');
  for (const path of [folder, chatFolder]) mkdirSync(path, { recursive: true });
  const put = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  for (const [name, content] of Object.entries(files)) put(name, content);

  const user = { verdict: { allowed: false } as Verdict, asked: [] as ApprovalRequest[], received: [] as unknown[] };
  const stop = new AbortController();
  const context: ToolContext = {
    contactId: 'owner',
    senderId: 'owner',
    sessionId: 'session',
    turnId: 'turn 1',
    language: 'zh',
    folder,
    projectId: 'project',
    chatFolder,
    workspace: new DiskWorkspace(),
    confined: false,
    mode: () => 'ask',
    caution: undefined,
    signal: stop.signal,
    approve: async (request) => (user.asked.push(request), user.verdict),
    sendFile: async (path, options) => void user.received.push({ path, ...options }),
    ...overrides,
  };
  const transcript = {
    summary: undefined,
    recent: [] as Positioned<Exclude<Entry, SummaryEntry>>[],
    syncedEntries: 0,
    append(entry: Entry) {
      if (entry.type !== 'summary') this.recent.push({ position: this.recent.length, entry });
    },
    async synced() {
      this.syncedEntries = this.recent.length;
    },
    close: async () => undefined,
  };
  const clock = new TestClock();
  const settings = memorySettings(values);
  const changes = new ChangeLog(home, clock);
  const tools = [...(await coreTools({ changes, settings, clock, closing: untilTestEnds() })(context)), ...extraTools];
  const toolbox = createToolbox({ tools, context, transcript, settings, clock, log: recordingLog() });
  let calls = 0;
  const call = (name: string, args: object = {}, id = `call ${calls++}`) =>
    toolbox.execute({ id, name, arguments: JSON.stringify(args) });
  const text = async (name: string, args?: object) => (await call(name, args)).text;
  const bytes = (name: string) => readFileSync(join(folder, name));
  const read = (name: string) => bytes(name).toString();
  const reasons = () => user.asked.map(({ reason }) => reason);
  return {
    home,
    folder,
    chatFolder,
    context,
    transcript,
    clock,
    changes,
    toolbox,
    user,
    stop,
    put,
    call,
    text,
    bytes,
    read,
    reasons,
  };
}

export const fullAuto = { mode: () => 'full-auto' } as const;
