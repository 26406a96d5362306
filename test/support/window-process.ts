import { type ChildProcess, fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import type { BridgeApi } from '../../src/app/api.ts';
import type { Alert } from '../../src/bridge/events.ts';
import { apiProxy } from '../../src/windows/api.ts';
import type { ClockReading, SharedClock } from './window-process-clock.ts';

export interface WindowOptions {
  /** From `buildWindowProgram`. */
  program: string;
  dataFolder: string;
  /** Of a `Profile`, whose settings must point at the simulators. */
  profileFolder: string;
  folders?: string[];
  /** The service sees it in every request, so it can tell windows apart. */
  version?: string;
  /** Without one, the window runs on the system's clock. */
  clock?: SharedClock;
  logFile?: string;
}

export interface Usage {
  /** After a full collection. */
  heapBytes: number;
  rssBytes: number;
  handles: number;
  timers: number;
  cpuMs: number;
}

export interface WindowControl {
  /** Resolves when the window's event loop has come round. */
  ping(): Promise<void>;
  reloadSettings(): Promise<void>;
  /** Sets the window's date wrong by this much, and leaves its timers alone. */
  skewClock(ms: number): Promise<void>;
  usage(): Promise<Usage>;
}

export type Launch = Omit<WindowOptions, 'clock'> & { folders: string[]; version: string; clock?: ClockReading };

export type Order =
  | { type: 'call'; id: number; path: string[]; args: unknown[] }
  | { type: 'leap'; ms: number }
  | { type: 'close' };

export type Report =
  | { type: 'result'; id: number; value?: unknown; error?: string }
  | { type: 'joined'; leads: boolean }
  | { type: 'alert'; alert: Alert }
  | { type: 'error'; line: string };

/** A window of the bridge in a process of its own. */
export class WindowProcess extends EventEmitter<{ joined: []; alert: [Alert]; logError: [string] }> {
  readonly api = apiProxy<BridgeApi>((path, args) => this.#call(['api', ...path], args));
  readonly control = apiProxy<WindowControl>((path, args) => this.#call(['control', ...path], args));
  /** Resolves when the process is gone, with what it wrote to stderr if it ended unasked. */
  readonly exited: Promise<{ crash?: string }>;
  leads = false;
  frozen = false;
  readonly #child: ChildProcess;
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;
  #killed = false;

  constructor({ clock, folders = [], version = '0.0.0', ...options }: WindowOptions) {
    super();
    const launch: Launch = { ...options, folders, version, clock: clock?.read() };
    const child = (this.#child = fork(options.program, [JSON.stringify(launch)], {
      execArgv: ['--expose-gc'],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      serialization: 'advanced',
    }));
    let stderr = '';
    child.stderr!.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-2000)));
    child.on('message', (report: Report) => this.#hear(report));
    const leap = (ms: number) => this.#order({ type: 'leap', ms });
    clock?.followers.add(leap);
    this.exited = new Promise((resolve) => {
      child.on('exit', (code, signal) => {
        clock?.followers.delete(leap);
        this.leads = false;
        for (const call of this.#calls.values()) call.reject(new Error('The window is gone'));
        resolve(this.#killed || code === 0 ? {} : { crash: `exit ${code ?? signal}: ${stderr}` });
      });
    });
  }

  get pid() {
    return this.#child.pid!;
  }

  kill() {
    this.#killed = true;
    this.#child.kill('SIGKILL');
    return this.exited;
  }

  /** Leaves in good order, as a window that is closed does. */
  close() {
    this.#order({ type: 'close' });
    return this.exited;
  }

  /** Not on Windows, which has no such signal. */
  freeze() {
    this.frozen = true;
    this.#child.kill('SIGSTOP');
  }

  thaw() {
    this.frozen = false;
    this.#child.kill('SIGCONT');
  }

  #hear(report: Report) {
    if (report.type === 'alert') this.emit('alert', report.alert);
    else if (report.type === 'error') this.emit('logError', report.line);
    else if (report.type === 'joined') {
      this.leads = report.leads;
      this.emit('joined');
    } else if (report.error === undefined) this.#calls.get(report.id)?.resolve(report.value);
    else this.#calls.get(report.id)?.reject(new Error(report.error));
  }

  #call(path: string[], args: unknown[]) {
    const [id, call] = [++this.#lastId, Promise.withResolvers<unknown>()];
    this.#calls.set(id, call);
    this.#order({ type: 'call', id, path, args }, call.reject);
    return call.promise.finally(() => this.#calls.delete(id));
  }

  /** An order to a window that has died is void. */
  #order(order: Order, onFailure?: (error: Error) => void) {
    this.#child.send(order, (error) => error && onFailure?.(error));
  }
}
