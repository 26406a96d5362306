import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

/** V8 hands memory back some eight seconds after the last work. */
const SETTLE_MS = 10_000;
const WATCH_MS = 10_000;
/** Linux counts processor time in hundredths of a second. */
const TICK_MS = 10;

const read = (pid: number, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');

function residentMb(pid: number) {
  return Number(/VmRSS:\s*(\d+)/.exec(read(pid, 'status'))![1]) / 1024;
}

function cpuMs(pid: number) {
  const [user, system] = read(pid, 'stat').split(') ')[1]!.split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}

/** Leaves a process alone, then tells its resident memory and its share of one core. */
export async function watchIdle(pid: number) {
  await setTimeout(SETTLE_MS);
  const before = cpuMs(pid);
  await setTimeout(WATCH_MS);
  return { memoryMb: residentMb(pid), cpuPercent: ((cpuMs(pid) - before) / WATCH_MS) * 100 };
}

export async function until(what: string, isSo: () => unknown, timeoutMs = 60_000) {
  for (const deadline = performance.now() + timeoutMs; !(await isSo()); await setTimeout(10)) {
    if (performance.now() > deadline) throw new Error(`Waited ${timeoutMs} ms in vain until ${what}.`);
  }
}
