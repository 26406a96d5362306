import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../../src/base/clock.ts';
import { DAILY } from '../../../src/bridge/projects.ts';
import { EXPORT_FORMAT } from '../../../src/memory/files.ts';
import { migrations } from '../../../src/store/migrations.ts';
import { openStore } from '../../../src/store/open.ts';
import type { Entry } from '../../../src/store/transcript.ts';
import { type Bridge, type BridgeOptions, installBridge } from '../bridge.ts';
import type { Inputs } from '../inputs.ts';
import type { Stage } from '../stage.ts';

export interface Size {
  messages: number;
  sessions: number;
  memories: number;
  projects: number;
}

export const SIZES: Record<string, Size> = {
  new: { messages: 0, sessions: 0, memories: 0, projects: 2 },
  'a year': { messages: 50_000, sessions: 1000, memories: 10_000, projects: 20 },
  'ten times that': { messages: 500_000, sessions: 10_000, memories: 100_000, projects: 200 },
};
/** Lets one scope hold all the seeded memories. */
export const ROOM_FOR_MEMORIES = { 'memory.maxPerScope': 1_000_000 };
/** It holds a tenth of all messages. */
export const LONG_SESSION = 'seeded-0';
/** No other title has these words. */
export const LONG_TITLE = '最长的那次谈话';
const YEAR_MS = 365 * DAY_MS;
const FILES_PER_FOLDER = 100;
/** As compaction would leave them. */
const MESSAGES_PER_SUMMARY = 200;

export const log = { debug() {}, info() {}, warn: console.error, error: console.error };

export const openQuietStore = (folder: string) => openStore({ folder, migrations, log, onProblem: console.error });

export function seedProject(folder: string, files: number, inputs: Inputs) {
  for (let index = 0; index < files; index++) {
    const subfolder = join(folder, 'src', `part${Math.floor(index / FILES_PER_FOLDER)}`);
    if (index % FILES_PER_FOLDER === 0) mkdirSync(subfolder, { recursive: true });
    const comment = index % 10 === 0 ? `// ${inputs.workSentence()}\n` : '';
    writeFileSync(join(subfolder, `${inputs.name()}${index}.ts`), comment + inputs.code(20));
  }
  writeFileSync(join(folder, 'README.md'), `# ${inputs.name()}\n\n${inputs.workSentence(40)}\n`);
  return folder;
}

function transcript(messages: number, endsAt: number, say: (words: number) => string) {
  const lines: string[] = [];
  let position = 0;
  const add = (entry: Entry) => {
    lines.push(`${JSON.stringify(entry)}\n`);
    position += Buffer.byteLength(lines.at(-1)!);
  };
  for (let index = 0; index < messages; index += 2) {
    const at = endsAt - (messages - index) * 1000;
    if (index > 0 && index % MESSAGES_PER_SUMMARY === 0) {
      add({ type: 'summary', at, text: say(100), keepFrom: position });
    }
    add({ type: 'user', at, inboxId: -1 - index, text: say(8) });
    add({ type: 'assistant', at: at + 1000, text: say(30), toolCalls: [], model: 'sim/chat' });
  }
  return lines.join('');
}

/** Writes past sessions into a profile that no window has open, and folds its journal as time would have. */
async function seedHistory({ dataFolder, ownerId }: Bridge, size: Size, projects: string[], inputs: Inputs) {
  const store = await openQuietStore(join(dataFolder, 'store'));
  mkdirSync(join(dataFolder, 'sessions'), { recursive: true });
  const places = [DAILY, ...projects];
  store.commit(() => {
    for (let index = 0; index < size.sessions; index++) {
      const [id, usedAt] = [`seeded-${index}`, Date.now() - DAY_MS - inputs.below(YEAR_MS)];
      const place = places[index % places.length]!;
      const say = (words: number) => (place === DAILY ? inputs.sentence(words) : inputs.workSentence(words));
      const title = say(4);
      const columns = [id, ownerId, place, id === LONG_SESSION ? LONG_TITLE : title, usedAt];
      store.run('INSERT INTO sessions (id, contactId, projectId, title, usedAt) VALUES (?, ?, ?, ?, ?)', ...columns);
      const messages = id === LONG_SESSION ? size.messages / 10 : (size.messages * 0.9) / size.sessions;
      writeFileSync(join(dataFolder, 'sessions', `${id}.jsonl`), transcript(messages, usedAt, say));
    }
  });
  await store.purge();
  await store.close();
}

/** An export in which every memory is within the owner's reach. */
function memoryFile(ownerId: string, count: number, inputs: Inputs) {
  const memories = Array.from({ length: count }, () => ({
    text: inputs.sentence(),
    importance: 0.3 + inputs.below(70) / 100,
    createdAt: Date.now() - inputs.below(YEAR_MS),
  }));
  return JSON.stringify({ format: EXPORT_FORMAT, scopes: [{ contactId: ownerId, kind: 'chat', key: '', memories }] });
}

/** A profile of that size, logged in, and the folders of its projects. No window is left running. */
export async function seedProfile(
  stage: Stage,
  options: Omit<BridgeOptions, 'projects' | 'settings'>,
  size: Size,
  inputs: Inputs,
) {
  const projects = Array.from({ length: size.projects }, (_, index) =>
    seedProject(join(options.folder, `${inputs.name()}-${index}`), 20, inputs),
  );
  const bridge = await installBridge(stage, { ...options, projects, settings: ROOM_FOR_MEMORIES });
  const window = bridge.open();
  if (size.memories > 0) await window.api.memory.import(memoryFile(bridge.ownerId, size.memories, inputs));
  await window.close();
  if (size.sessions > 0) await seedHistory(bridge, size, projects, inputs);
  return { bridge, projects };
}
