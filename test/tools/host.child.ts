// Stands for an extension host that runs one command.
import { systemClock } from '../../src/base/clock.ts';
import { runProcess } from '../../src/tools/commands/run-process.ts';
import { shellFor } from '../../src/tools/commands/shell.ts';

const [cwd = '', command = ''] = process.argv.slice(2);
await runProcess({ ...shellFor(command), cwd, env: process.env }, new AbortController().signal, systemClock);
