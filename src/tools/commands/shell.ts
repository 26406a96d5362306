import { existsSync } from 'node:fs';
import type { Program } from '../sandbox.ts';

/** The program that runs a command line. On Windows its arguments must be passed on verbatim. */
export function shellFor(command: string, platform = process.platform): Program {
  if (platform !== 'win32') return { file: existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh', args: ['-c', command] };
  if (/[\r\n]/.test(command.trim())) throw new Error('cmd.exe would run only the first line. Join the lines with &&.');
  return { file: process.env.ComSpec ?? 'cmd.exe', args: ['/d', '/s', '/c', `"${command.trim()}"`] };
}

/** Nobody is there to page through output or to type a password. */
export const UNATTENDED_ENVIRONMENT = {
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_TERMINAL_PROMPT: '0',
  // Otherwise cmd.exe would take a `git.bat` in the project for git.
  NoDefaultCurrentDirectoryInExePath: '1',
} as const;
