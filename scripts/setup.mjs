// Runs before the npm scripts, on whichever Node the user has. The dependencies bring Node 22 for all that follows.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('../', import.meta.url);
const { dependencies, devDependencies } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
const missing = Object.keys({ ...dependencies, ...devDependencies }).filter(
  (name) => !existsSync(new URL(`node_modules/${name}/package.json`, root)),
);

if (missing.length > 0) {
  // `npm ci` would first delete node_modules, and with it the Node that may be running this.
  const command = existsSync(new URL('node_modules', root)) ? 'npm install --no-save' : 'npm ci';
  console.error(`Installing dependencies with ${command}…`);
  // On Node 20 npm would warn of each package that asks for the Node 22 which it is installing.
  const { status } = spawnSync(`${command} --include=dev --no-audit --no-fund --loglevel=error`, {
    cwd: root,
    shell: true,
    // Standard output belongs to the script that follows.
    stdio: ['ignore', process.stderr, process.stderr],
  });
  process.exitCode = status ?? 1;
}
