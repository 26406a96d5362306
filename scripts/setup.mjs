// Runs before the npm scripts, and installs the dependencies unless they are there in their locked versions.
// It is not TypeScript, so that a Node that is too old can say so.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('../', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));
const { packages } = readJson('package-lock.json');
const { dependencies, devDependencies, engines } = packages[''];

const neededMajor = Number(/\d+/.exec(engines.node));
if (parseInt(process.versions.node) < neededMajor) {
  console.error(`This needs Node ${neededMajor} or later, and ${process.execPath} is ${process.version}.`);
  console.error('Install it, then run "npm ci".');
  process.exit(1);
}

const isInstalled = (folder) =>
  existsSync(new URL(`${folder}/package.json`, root)) &&
  readJson(`${folder}/package.json`).version === packages[folder].version;

if (!Object.keys({ ...dependencies, ...devDependencies }).every((name) => isInstalled(`node_modules/${name}`))) {
  console.error('Installing dependencies with npm ci…');
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', {
    cwd: root,
    shell: true,
    // Standard output belongs to the script that follows.
    stdio: ['ignore', process.stderr, process.stderr],
  });
  process.exitCode = status ?? 1;
}
