import { once } from 'node:events';
import { basename, join } from 'node:path';
import type { BridgeApi } from '../../../src/app/api.ts';
import { DAILY } from '../../../src/bridge/projects.ts';
import { SharedClock } from '../../support/window-process-clock.ts';
import type { WindowProcess } from '../../support/window-process.ts';
import { backgroundWorkDone } from '../bridge.ts';
import { chatAWhile, converse, ROWS } from '../conversation.ts';
import { rounded, Table, timed } from '../figures.ts';
import { Inputs } from '../inputs.ts';
import type { Run } from '../section.ts';
import { startStage } from '../stage.ts';
import { LONG_SESSION, seedProfile, type Size, SIZES } from './seed.ts';
import { Stalls } from './stalls.ts';

const RECALL_LIMITS_MS: Record<string, number> = { 'a year': 2, 'ten times that': 15 };
const ROUNDS = 5;
const CALLS = 21;
const HANDOVER_LIMIT_MS = 1000;
const MAX_SLOWDOWN = 1.5;

const recallAside = (key: keyof typeof ROWS) => `${ROWS[key].label}, with memory off`;

/** What the palette, the trees and the console ask for. */
function deskCalls(api: BridgeApi, contactId: string, sessionId: string, inputs: Inputs) {
  return {
    'status bar: state': () => api.state(),
    'palette: Stay 2h': () => api.commands.run(contactId, '/stay 2', 'en'),
    'tree: contacts': () => api.contacts.list(),
    'tree: projects': () => api.projects.list(),
    'tree: a page of sessions': () => api.sessions.list({ projectId: DAILY, limit: 51 }),
    'tree: rename a session': () => api.sessions.rename(sessionId, inputs.sentence(4)),
    'tree: memory scopes': () => api.memory.scopes(),
    'tree: a page of memories': () => api.memory.list({ scopeId: 1, limit: 51 }),
    'console: usage': () => api.console.usage(),
    'console: search sessions': () => api.console.sessions(inputs.name(), 50),
    'console: open the longest session': () => api.console.read(sessionId, { count: 50 }),
  };
}

async function measureProfile(run: Run, column: string, size: Size, table: Table, stalls: Stalls) {
  const [inputs, clock, folder] = [new Inputs(run.seed), new SharedClock(), join(run.folder, column)];
  const stage = await startStage(clock);
  const { bridge, projects } = await seedProfile(stage, { program: stalls.program, folder, clock }, size, inputs);
  const contactId = bridge.ownerId;
  const row = stalls.rowsOf(table, column);

  let window!: WindowProcess;
  const firstPoll = await row(ROWS.firstPoll.label, 3, async (round) => {
    if (round > 0) await window.close();
    const startedAt = performance.now();
    window = bridge.open();
    return (await stage.pollAfter(startedAt)) - startedAt;
  });
  stalls.during('the first message');
  const talk = await converse(stage, inputs, async (firstToModel) => {
    table.figure('first message to model request', column, firstToModel);
    await row('then, until the background work of a start is done', 1, () =>
      timed(() => backgroundWorkDone(stage, window, contactId, inputs)),
    );
    stalls.during('chatting');
    await stage.drain();
  });
  for (const key of ['toModel', 'toReply', 'status'] as const) table.figure(ROWS[key].label, column, talk[key]);

  const setMemory = async (isOn: boolean) => {
    bridge.profile.configure({ 'memory.enabled': isOn });
    await window.control.reloadSettings();
  };
  await setMemory(false);
  const plain = await chatAWhile(stage, inputs);
  for (const key of ['toModel', 'toReply'] as const) table.figure(recallAside(key), column, plain[key]);
  await setMemory(true);

  const { api } = window;
  await api.memory.add({ contactId, kind: 'chat', key: '' }, { text: inputs.sentence() });
  const [current] = await api.sessions.list({ projectId: DAILY, limit: 1 });
  const sessionId = size.sessions > 0 ? LONG_SESSION : current!.id;
  const phoneCommands = {
    '/projects': () => '/projects',
    '/sessions': () => '/sessions',
    '/history': () => '/history',
    '/memory': () => '/memory',
    '/remember': () => `/remember ${inputs.sentence()}`,
    '/route': () => `/route ${inputs.workSentence()}`,
    '/jobs': () => '/jobs',
    '/new': () => '/new',
  };
  for (const [name, line] of Object.entries(phoneCommands)) {
    await row(`phone: ${name}`, ROUNDS, async () => {
      const ms = await stage.command(line());
      await stage.drain();
      return ms;
    });
  }
  await row('phone: switch project', ROUNDS, (round) => {
    const name = basename(projects[round % 2]!);
    return stage.command(`/project ${name}`, name);
  });

  const recall = () => timed(() => api.memory.search({ contactId, text: inputs.sentence() }));
  await row('round trip to the process, part of each row below', CALLS, () => timed(() => window.control.ping()));
  await row('recall', CALLS, recall, RECALL_LIMITS_MS[column]);
  for (const [name, call] of Object.entries(deskCalls(api, contactId, sessionId, inputs))) {
    await row(name, CALLS, () => timed(call));
  }
  await row('tree: exporting the longest session', 3, () =>
    timed(async () => {
      let { earlier } = await api.sessions.markdown(sessionId, 'en');
      while (earlier !== undefined) ({ earlier } = await api.sessions.markdown(sessionId, 'en', earlier));
    }),
  );
  await row('tree: deleting a memory for good, with two snapshots', 1, async () => {
    const [memory] = await api.memory.list({ scopeId: 1, limit: 1 });
    return timed(() => api.memory.delete(memory!.id));
  });

  const handover = async () => {
    const heir = bridge.open([]);
    await once(heir, 'joined');
    const killedAt = performance.now();
    await window.kill();
    window = heir;
    return (await stage.pollAfter(killedAt)) - killedAt;
  };
  await row("handover: kill to the next window's first poll", 3, handover, HANDOVER_LIMIT_MS);
  await window.close();
  await stage.close();
  stalls.report(table, column);
  return {
    [ROWS.firstPoll.label]: firstPoll,
    [ROWS.status.label]: talk.status,
    [recallAside('toModel')]: plain.toModel,
    [recallAside('toReply')]: plain.toReply,
  };
}

export async function measureProfiles(run: Run) {
  const [table, stalls] = [new Table('As the profile grows'), new Stalls(run.program, run.folder)];
  const results = [];
  for (const [column, size] of Object.entries(SIZES))
    results.push(await measureProfile(run, column, size, table, stalls));
  for (const [row, onNew] of Object.entries(results[0]!)) {
    const slowdown = results.at(-1)![row]! / onNew;
    const mark = slowdown > MAX_SLOWDOWN ? ` (**over ${MAX_SLOWDOWN}**)` : '';
    table.set(row, 'largest against new', `${rounded(slowdown)}×${mark}`);
  }
  table.print();
}
