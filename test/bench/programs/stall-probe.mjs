// Loaded before the bridge. Notes each stretch in which the event loop did not come round.
import { appendFileSync } from 'node:fs';
// An extension host has loaded these parts of Node long before any extension asks for them.
import 'node:child_process';
import 'node:crypto';
import 'node:https';

const TICK_MS = 2;
const WORTH_NOTING_MS = 10;

export function noteStalls(file) {
  const read = () => ({ at: performance.timeOrigin + performance.now(), cpu: process.threadCpuUsage() });
  let last = read();
  setInterval(() => {
    const now = read();
    const cpuMs = (now.cpu.user + now.cpu.system - last.cpu.user - last.cpu.system) / 1000;
    const ms = now.at - last.at;
    if (ms > WORTH_NOTING_MS) appendFileSync(file, `${JSON.stringify({ at: last.at, ms, cpuMs })}\n`);
    last = now;
  }, TICK_MS).unref();
}
