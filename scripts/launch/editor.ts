import { readFile } from 'node:fs/promises';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { execa } from 'execa';
import { type CodeServer, type CodeServerOptions, startCodeServer } from './code-server.ts';
import { findDesktopVsCode, findOnPath } from './programs.ts';

/** The `code` command of the user's VS Code. */
export function findCodeCommand(): string | undefined {
  const application = findDesktopVsCode();
  return application ? resolveCliPathFromVSCodeExecutablePath(application) : findOnPath('code', 'code-insiders');
}

export async function openOnDesktop(code: string, vsix: string, path: string, args: string[] = []): Promise<void> {
  await execa(code, [...args, '--install-extension', vsix, '--force'], { stdio: 'inherit' });
  await execa(code, [...args, '--new-window', path], { stdio: 'inherit' });
}

/** Starts code-server behind its password, and prints how to get in. */
export async function openInBrowser(options: Omit<CodeServerOptions, 'auth'>, path: string): Promise<CodeServer> {
  // The password that is printed is the one in the file, which these would override.
  const env = { ...options.env, PASSWORD: undefined, HASHED_PASSWORD: undefined };
  const server = await startCodeServer({ ...options, env, auth: 'password' });
  const password = /^password: (.+)$/m.exec(await readFile(server.configFile, 'utf8'))?.[1];
  const query = new URLSearchParams({ [path.endsWith('.code-workspace') ? 'workspace' : 'folder']: path });
  console.log(`\nEditor:    ${server.url}/?${query.toString()}\nPassword:  ${password ?? `see ${server.configFile}`}`);
  return server;
}

/** Later signals are ignored, so that cleaning up can finish: Ctrl+C arrives once from the terminal and once from npm. */
export function untilInterrupted(): Promise<void> {
  console.log('\nPress Ctrl+C to stop.');
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
