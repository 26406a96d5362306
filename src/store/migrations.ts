import { agentsTables } from './schema/agents.ts';
import { bridgeTables } from './schema/bridge.ts';
import { memoryTables } from './schema/memory.ts';
import { routingTables } from './schema/routing.ts';
import { scheduleTables } from './schema/schedule.ts';
import { statsTables } from './schema/stats.ts';

/** The SQL that takes format `i` to `i + 1`. A released step never changes: add a new one. */
export const migrations: readonly string[] = [
  [bridgeTables, routingTables, memoryTables, agentsTables, scheduleTables, statsTables].join(''),
];
