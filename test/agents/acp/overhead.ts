import { join } from 'node:path';
import { installBridge } from '../../bench/bridge.ts';
import { medianOf, Table } from '../../bench/figures.ts';
import { ANSWER, PATIENCE, startStage } from '../../bench/stage.ts';
import { SharedClock } from '../../support/window-process-clock.ts';
import { scriptedAgent } from './scripted-agent.ts';

const ROUNDS = 30;

/** A section of the benchmark. The agent answers at once, so the time is the bridge's and the pipes'. */
export async function measureExternalAgent({ folder, program }: { folder: string; program: string }) {
  const clock = new SharedClock();
  const stage = await startStage(clock);
  const agent = scriptedAgent(join(folder, 'agent'));
  const settings = { agents: [agent.entry], agent: agent.entry.id };
  const window = (await installBridge(stage, { program, folder, settings, clock })).open();
  const toReply = async () => {
    agent.will([{ say: ANSWER }]);
    await stage.pause();
    const { at } = stage.phone.send('你好');
    return (await stage.phone.sees(ANSWER, PATIENCE)).at - at;
  };
  const table = new Table('An external agent that answers at once');
  table.figure('message to reply', 'cold', await toReply());
  table.figure('message to reply', 'warm', await medianOf(ROUNDS, toReply));
  table.print();
  await window.close();
  await stage.close();
}
