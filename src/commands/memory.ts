import type { Command } from './command.ts';

export const memoryCommands: Command[] = [];
