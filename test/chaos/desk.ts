import { WindowProcess, type WindowOptions } from '../support/window-process.ts';
import type { End, Evidence } from './evidence.ts';
import { until } from './until.ts';

/** Windows that crash as they start are not opened for ever. */
const MAX_CRASHES = 100;
const CRASH_NEWS_MS = 100;

interface Seat {
  name: string;
  folder: string;
  window: WindowProcess;
}

/** One window for each project. One that ends, for whatever reason, is opened again. */
export class Desk {
  readonly #options: Omit<WindowOptions, 'folders' | 'version'>;
  readonly #evidence: Evidence;
  readonly #isDiskFull: () => boolean;
  readonly #seats = new Set<Seat>();
  #opened = 0;
  #closing = false;

  constructor(options: WindowOptions & { folders: string[] }, evidence: Evidence, isDiskFull: () => boolean) {
    this.#options = options;
    this.#evidence = evidence;
    this.#isDiskFull = isDiskFull;
    for (const folder of options.folders) this.#open(folder);
  }

  get windows() {
    return [...this.#seats].map(({ window }) => window);
  }

  get leader() {
    return this.windows.find(({ leads }) => leads);
  }

  async led() {
    if (!(await until(() => this.leader, 60_000))) throw new Error('No window has led for a minute.');
    return this.leader!;
  }

  async end(window: WindowProcess, how: End['how']) {
    const seat = this.#seats.values().find((each) => each.window === window);
    if (!seat) return;
    this.#evidence.ends.set(seat.name, {
      at: performance.now(),
      how,
      frozen: window.frozen,
      diskFull: this.#isDiskFull(),
    });
    let gone = false;
    void (how === 'killed' ? window.kill() : window.close()).then(() => (gone = true));
    if (await until(() => gone, 30_000)) return;
    this.#evidence.crashes.push(`window ${seat.name} did not close in 30 s`);
    await window.kill();
  }

  async close() {
    this.#closing = true;
    await Promise.all(this.windows.map((window) => window.kill()));
  }

  #open(folder: string) {
    const { crashes, storeFaults, ends } = this.#evidence;
    const name = `0.0.${++this.#opened}`;
    const window = new WindowProcess({ ...this.#options, folders: [folder], version: name });
    const seat = { name, folder, window };
    this.#seats.add(seat);
    window.on('logError', (line) => line.startsWith('Windows:') && storeFaults.push(`window ${name}: ${line}`));
    window.on('alert', (alert) => {
      if (alert.kind === 'store' && alert.fault === 'damaged')
        storeFaults.push(`window ${name}: damaged ${alert.path}`);
    });
    void window.exited.then(({ crash }) => {
      this.#seats.delete(seat);
      if (crash) crashes.push(`window ${name}: ${crash}`);
      // Its successor may have polled before the news of a crash gets here.
      if (crash && !ends.has(name))
        ends.set(name, { at: performance.now() - CRASH_NEWS_MS, how: 'killed', diskFull: this.#isDiskFull() });
      if (!this.#closing && crashes.length < MAX_CRASHES) this.#open(folder);
    });
  }
}
