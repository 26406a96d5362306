import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { hostOptions } from '../../../scripts/build/bundle.ts';
import { PROJECT_ROOT, stageExtension } from '../../../scripts/build/vsix.ts';
import { profileArguments, writeSettings } from '../../../scripts/launch/profile.ts';
import { startOfflineService } from './offline-service.ts';
import { Workbench } from './workbench.ts';

const SUITE_TIMEOUT_MS = 5 * 60_000;
const POLL_MS = 200;

type Suite = Awaited<ReturnType<typeof stageSuite>>;

/** Builds the extension, and the suite inside it, into a scratch folder. */
export async function stageSuite(scratch: string) {
  const extensionDevelopmentPath = join(scratch, 'extension');
  const extensionTestsPath = join(extensionDevelopmentPath, 'dist', 'suite.js');
  const [project, verdictFile] = [join(scratch, 'project'), join(scratch, 'verdict.txt')];
  await mkdir(project);
  await stageExtension(extensionDevelopmentPath);
  // A browser window has no exit code, so the verdict also goes to a file.
  const contents = `
    import { renameSync, writeFileSync } from 'node:fs';
    import { inspect } from 'node:util';
    const file = ${JSON.stringify(verdictFile)};
    const report = (failure) => (writeFileSync(file + '.tmp', failure), renameSync(file + '.tmp', file));
    export async function run() {
      try {
        await (await import('./test/editor/suite/index.ts')).run();
        report('');
      } catch (error) {
        report(inspect(error));
        throw error;
      }
    }`;
  await build({ ...hostOptions, stdin: { contents, resolveDir: PROJECT_ROOT }, outfile: extensionTestsPath });
  return { scratch, project, verdictFile, paths: { extensionDevelopmentPath, extensionTestsPath } };
}

/** Without an executable, the current stable VS Code is downloaded. */
export async function runOnDesktop({ scratch, project, paths }: Suite, vscodeExecutablePath: string | undefined) {
  const offline = await startOfflineService();
  try {
    await writeSettings(scratch, offline.settings);
    const launchArgs = [project, ...profileArguments(scratch), '--use-inmemory-secretstorage'];
    await runTests({ ...paths, vscodeExecutablePath, launchArgs });
  } finally {
    await offline.close();
  }
}

export async function runInCodeServer({ project, verdictFile, paths }: Suite) {
  const workbench = await Workbench.start({ vsix: false });
  try {
    const window = await workbench.openWindow(project, paths);
    window.page.on('console', (message) => {
      // In a test run, what the suite prints goes to the window's log.
      const line = /^%c *(?:INFO|WARN|ERR) color: #\w+ (.*)/s.exec(message.text())?.[1];
      if (line && !line.includes('builtin extensions')) console.log(line);
    });
    for (const deadline = Date.now() + SUITE_TIMEOUT_MS; !existsSync(verdictFile); await delay(POLL_MS)) {
      if (Date.now() > deadline) throw new Error(`The suite did not finish: see ${await window.screenshot('suite')}`);
    }
    const failure = await readFile(verdictFile, 'utf8');
    if (failure) throw new Error(`The suite failed in the extension host:\n${failure}`);
  } finally {
    await workbench.close();
  }
}
