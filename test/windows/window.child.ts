// A window that prints when it starts to lead and whom it follows. As leader it starts a process that outlives it.
import { spawn } from 'node:child_process';
import { systemClock } from '../../src/base/clock.ts';
import { joinWindows } from '../../src/windows/group.ts';

const quiet = () => {};
const group = joinWindows({
  folder: process.argv[2] ?? '',
  log: { debug: quiet, info: quiet, warn: console.error, error: console.error },
  clock: systemClock,
  windowApi: {},
  async lead() {
    console.log('leads');
    // It ends when the test closes the input that they share.
    spawn(process.execPath, ['-e', 'process.stdin.resume()'], { stdio: [3, 'ignore', 'ignore'] });
    return { api: { pid: async () => process.pid }, stop: async () => {} };
  },
});
group.onLeaderChange(() => void group.leader.pid().then((pid) => console.log(`sees ${pid}`), console.error));
console.log('started');
