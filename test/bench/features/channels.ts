import { join } from 'node:path';
import type { ChatService } from '../../simulators/chats/service.ts';
import { DshSimulator } from '../../simulators/dsh/simulator.ts';
import { ReaderHookSimulator } from '../../simulators/reader-hook/simulator.ts';
import { WechatAiSimulator } from '../../simulators/wechat-ai/simulator.ts';
import { SharedClock } from '../../support/window-process-clock.ts';
import { openAtRest } from '../bridge.ts';
import { median, Table } from '../figures.ts';
import { Inputs } from '../inputs.ts';
import { until } from '../processes.ts';
import type { Run } from '../section.ts';
import { ANSWER, PATIENCE, startStage } from '../stage.ts';
import { timeRouting } from './routing.ts';
import { seedProfile, type Size, SIZES } from './seed.ts';
import { Stalls } from './stalls.ts';

const ROUNDS = 3;
const AGENT_ROUNDS = 15;
const ACTIVE_CHATS = 200;
const AGENT = join(import.meta.dirname, '../programs/instant-agent.mjs');
const AGENT_ANSWER = 'The agent is done.';

async function measureOnProfile(run: Run, column: string, size: Size, table: Table, stalls: Stalls) {
  const [inputs, clock, folder] = [new Inputs(run.seed), new SharedClock(), join(run.folder, column)];
  const stage = await startStage(clock);
  const dsh = await DshSimulator.start({ clock });
  const services: ChatService[] = [
    await WechatAiSimulator.start({ clock }),
    await ReaderHookSimulator.start({ clock }),
    dsh,
  ];
  const guestOf = (service: ChatService, name: string) => {
    const member = service.member(name);
    return { member, chat: service.direct(member) };
  };
  const guests = services.map((service) => guestOf(service, 'Ann'));
  const crowd = Array.from({ length: ACTIVE_CHATS }, (_, index) => guestOf(dsh, `Guest${index}`));
  const { bridge } = await seedProfile(stage, { program: stalls.program, folder, clock }, size, inputs);
  bridge.profile.configure({
    allowFrom: [...guests, ...crowd].map(({ chat }) => chat.entry),
    agents: [{ id: 'instant', command: process.execPath, args: [AGENT, AGENT_ANSWER], alwaysAsks: true }],
  });
  const window = await openAtRest(stage, bridge, stalls, inputs);
  const row = stalls.rowsOf(table, column);

  await row('ilink: message to reply', AGENT_ROUNDS, async () => (await stage.chat(inputs.sentence())).toReply);
  await stage.command('/agent instant', 'instant');
  const askAgent = () => stage.command(inputs.sentence(), AGENT_ANSWER);
  await row('external agent, cold: message to reply', 1, askAgent);
  await row('external agent, warm: message to reply', AGENT_ROUNDS, askAgent);

  const ask = async ({ chat, member }: (typeof guests)[number]) => {
    const { at } = chat.write(member, inputs.sentence());
    return (await chat.sees(ANSWER, PATIENCE)).at - at;
  };
  for (const [index, service] of services.entries()) {
    stalls.during(`connecting ${service.channelId}`);
    await window.api.channels.saveSecrets(service.channelId as never, service.secrets);
    bridge.profile.configure(service.settings);
    await window.control.reloadSettings();
    await until(`${service.channelId} is connected`, async () => {
      const { channels } = await window.api.state();
      return channels.some(({ id, status }) => id === service.channelId && status.state === 'connected');
    });
    await row(`${service.channelId}: message to reply`, ROUNDS, async () => {
      await stage.pause();
      return ask(guests[index]!);
    });
  }

  stalls.during(`${ACTIVE_CHATS} chats`);
  const waits = await Promise.all(crowd.map(ask));
  table.figure(`${ACTIVE_CHATS} chats write at once: median reply`, column, median(waits));
  table.figure(`${ACTIVE_CHATS} chats write at once: last reply`, column, Math.max(...waits));
  await row(`/status among ${ACTIVE_CHATS} active chats`, ROUNDS, () => stage.command('/status'));
  await row(`contacts tree with ${ACTIVE_CHATS} chats`, ROUNDS, async () => {
    const startedAt = performance.now();
    await window.api.contacts.list();
    return performance.now() - startedAt;
  });

  await window.close();
  await Promise.all([stage, ...services].map((each) => each.close()));
  stalls.report(table, column);
}

export async function measureChannels(run: Run) {
  const [table, stalls] = [new Table('Channels, agents and routing'), new Stalls(run.program, run.folder)];
  for (const [column, size] of Object.entries(SIZES)) await measureOnProfile(run, column, size, table, stalls);
  const routing = await timeRouting(run.folder, new Inputs(run.seed));
  table.figure('routing decision among 50 projects', 'new', routing, 'ms', 1);
  table.print();
}
