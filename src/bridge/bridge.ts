import { once } from 'node:events';
import type { Agent } from '../agents/agent.ts';
import { every, MINUTE_MS } from '../base/clock.ts';
import type { Router } from '../routing/router.ts';
import type { ChangeLog } from '../tools/changes/change-log.ts';
import { reportFault, untilWritten } from './core.ts';
import { keepHouse } from './housekeeping.ts';
import { Dispatcher } from './pipeline/dispatcher.ts';
import { handOver } from './pipeline/hand-over.ts';
import { type CommandRunner, Interceptor } from './pipeline/interceptor.ts';
import { Pipeline } from './pipeline/pipeline.ts';
import type { Records } from './records.ts';
import { Turns } from './turns/turns.ts';
import { MessageReader, type Senses } from './turns/user-entry.ts';

const HOUSEKEEPING_MS = 10 * MINUTE_MS;

export interface Bridge extends Records {
  turns: Turns;
  dispatcher: Dispatcher;
  router: Router;
  changes: ChangeLog;
}

export interface Workers {
  builtinAgent: Agent;
  senses: Senses;
  router: Router;
  changes: ChangeLog;
}

export function createBridge(records: Records, { builtinAgent, senses, router, changes }: Workers): Bridge {
  const turns = new Turns({ records, reader: new MessageReader(records, senses), changes, builtinAgent });
  const dispatcher = new Dispatcher(records, turns, router);
  records.features.add(handOver(records, turns, dispatcher));
  return { ...records, turns, dispatcher, router, changes };
}

/** Finishes what the last leader left, and serves the chats until `closing` aborts. */
export async function serve(bridge: Bridge, commands: CommandRunner): Promise<void> {
  const { settings, channels, turns, dispatcher, outbox, projects, transcripts, desk, clock, closing } = bridge;
  const pipeline = new Pipeline(bridge, new Interceptor(bridge, dispatcher, commands), dispatcher);
  const guarded = (work: string, action: () => unknown) => (): void => {
    void new Promise((resolve) => resolve(action())).catch((error: unknown) => reportFault(bridge, work, error));
  };
  const followSettings = guarded('Applying the settings', () => {
    desk.changed('state', 'contacts');
    turns.review();
    return settings.get('enabled') ? channels.listen(pipeline) : channels.stop();
  });

  // Messages are safer with the service than with a bridge that cannot write.
  await untilWritten(bridge, 'Resuming', () => {
    bridge.approvals.withdrawStalePrompts();
    pipeline.resume();
  });
  if (!closing.aborted) {
    followSettings();
    const watches = [
      settings.onChange(followSettings),
      projects.onChange(guarded('Resuming', () => turns.review())),
      every(
        clock,
        HOUSEKEEPING_MS,
        guarded('Housekeeping', () => Promise.all([keepHouse(bridge), bridge.changes.sweep()])),
      ),
    ];
    await once(closing, 'abort');
    for (const watch of watches) watch[Symbol.dispose]();
  }
  await Promise.all([channels.stop(), turns.close(), pipeline.stopped(), outbox.stopped()]);
  dispatcher.close();
  await transcripts.close();
}
