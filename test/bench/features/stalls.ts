import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medianOf, rounded, type Table } from '../figures.ts';

const PROBE = new URL('../programs/stall-probe.mjs', import.meta.url);
const LIMIT_MS = 50;

/** Enters the median of some rounds in a table, and returns it. */
export type Row = (
  name: string,
  rounds: number,
  measure: (round: number) => Promise<number>,
  limit?: number,
) => Promise<number>;

interface Stall {
  at: number;
  ms: number;
  /** The part in which the thread worked. In the rest it waited, for the disk or for a free core. */
  cpuMs: number;
}

/** Watches the event loop of each window that runs `program`, and knows what was being measured at the time. */
export class Stalls {
  readonly program: string;
  readonly #file: string;
  readonly #phases: { at: number; name: string }[] = [];

  constructor(bridgeProgram: string, folder: string) {
    this.program = join(folder, 'probed.mjs');
    this.#file = join(folder, 'stalls.jsonl');
    const lines = [
      `(await import(${JSON.stringify(PROBE)})).noteStalls(${JSON.stringify(this.#file)});`,
      `await import(${JSON.stringify(bridgeProgram)});`,
    ];
    writeFileSync(this.program, lines.join('\n'));
    writeFileSync(this.#file, '');
  }

  during(name: string) {
    this.#phases.push({ at: performance.timeOrigin + performance.now(), name });
  }

  /** Each row of the column is also the phase that its stalls are put down to. */
  rowsOf(table: Table, column: string): Row {
    return async (name, rounds, measure, limit) => {
      this.during(name);
      const value = await medianOf(rounds, measure);
      table.figure(name, column, value, 'ms', limit);
      return value;
    };
  }

  /** Reports the stalls since the last report, those of a start apart from the rest. */
  report(table: Table, column: string) {
    const lines = readFileSync(this.#file, 'utf8').split('\n').filter(Boolean);
    const stalls = lines.flatMap((line) => {
      const stall = JSON.parse(line) as Stall;
      const phase = this.#phases.findLast(({ at }) => at <= stall.at + stall.ms);
      return phase ? [{ ...stall, phase: phase.name }] : [];
    });
    for (const [row, atStart] of [['longest stall while starting', true] as const, ['longest stall', false] as const]) {
      const own = stalls.filter(({ phase }) => phase.includes('first poll') === atStart);
      const [worst] = own.toSorted((a, b) => b.ms - a.ms);
      const mark = worst && worst.ms > LIMIT_MS ? ` (**over ${LIMIT_MS}**)` : '';
      const detail = worst && `${rounded(worst.ms)} ms${mark}, ${rounded(worst.cpuMs)} of it computing`;
      table.set(row, column, worst ? `${detail}${atStart ? '' : `: ${worst.phase}`}` : 'under 10 ms');
      for (const { phase, ms, cpuMs } of own.filter((stall) => stall.cpuMs > LIMIT_MS && !atStart)) {
        console.error(`${column}, ${phase}: stalled ${rounded(ms)} ms, ${rounded(cpuMs)} of it computing`);
      }
    }
    this.#phases.length = 0;
  }
}
