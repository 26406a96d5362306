import { activityCommands } from './activity.ts';
import type { Command } from './command.ts';
import { memoryCommands } from './memory.ts';
import { agentsCommands } from './agents.ts';
import { scheduleCommands } from './schedule.ts';
import { doctorCommands } from './doctor.ts';
import { helpCommand } from './help.ts';
import { modelCommands } from './models.ts';
import { navigationCommands } from './navigation.ts';
import { reviewCommands } from './review.ts';
import { routeCommand } from './route.ts';

const others: Command[] = [
  ...navigationCommands,
  ...activityCommands,
  ...reviewCommands,
  ...modelCommands,
  ...memoryCommands,
  ...agentsCommands,
  ...scheduleCommands,
  ...doctorCommands,
  routeCommand,
];

/** Every chat command, in the order of /help. */
export const commands: readonly Command[] = [...others, helpCommand(others)];
