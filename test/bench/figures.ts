import { loadavg } from 'node:os';

export type Unit = 'ms' | 'MB' | 'kB' | '%';

export function median(values: readonly number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export const rounded = (value: number) => Number(value.toPrecision(3)).toLocaleString('en-US');

/** The median of some rounds, one after the other. */
export async function medianOf(rounds: number, measure: (round: number) => Promise<number>) {
  const values = [];
  for (let round = 0; round < rounds; round++) values.push(await measure(round));
  return median(values);
}

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Cells by row and column, printed as Markdown in the order in which they were first filled. */
export class Table {
  readonly #title: string;
  readonly #rows = new Map<string, Map<string, string>>();

  constructor(title: string) {
    this.#title = title;
  }

  set(row: string, column: string, text: string) {
    this.#rows.set(row, (this.#rows.get(row) ?? new Map<string, string>()).set(column, text));
  }

  /** A figure above its `limit` is marked. */
  figure(row: string, column: string, value: number, unit: Unit = 'ms', limit = Infinity) {
    this.set(row, column, `${rounded(value)} ${unit}${value > limit ? ` (**over ${limit}**)` : ''}`);
  }

  print() {
    const columns = [...new Set([...this.#rows.values()].flatMap((cells) => [...cells.keys()]))];
    const lines = [
      ['', ...columns],
      ['---', ...columns.map(() => '---')],
      ...Array.from(this.#rows, ([row, cells]) => [row, ...columns.map((column) => cells.get(column) ?? '')]),
    ].map((cells) => `| ${cells.join(' | ')} |`);
    console.log(`\n## ${this.#title} (load average ${loadavg()[0]!.toFixed(1)})\n\n${lines.join('\n')}`);
  }
}
