export type SqlValue = string | number | Uint8Array | null;

export interface Store {
  get<Row>(sql: string, ...params: SqlValue[]): Row | undefined;
  all<Row>(sql: string, ...params: SqlValue[]): Row[];
  /**
   * Changes the data and returns how many rows it touched. Alone, it is a commit of its own. The journal replays the
   * statement, so it must not depend on chance or the time: pass those in as parameters.
   */
  run(sql: string, ...params: SqlValue[]): number;
  /**
   * Makes everything that `change` runs one journal record: all of it or, if anything throws, none. Commits nest.
   * On return the record outlives this process; after `synced` it outlives a power cut too.
   */
  commit<T>(change: () => T): T;
  /** Await this before acting on the outside world. One disk sync serves all who wait. */
  synced(): Promise<void>;
  /** Rewrites the files so that deleted rows are really gone from the disk. */
  purge(): Promise<void>;
  close(): Promise<void>;
}

export type StoreFault = 'disk-full' | 'unwritable' | 'torn-journal' | 'damaged' | 'newer-format';

export class StoreError extends Error {
  readonly fault: StoreFault;
  /** The file at fault, or where it was set aside. */
  readonly path: string;

  constructor(fault: StoreFault, path: string, options?: ErrorOptions) {
    super(`${fault}: ${path}`, options);
    this.fault = fault;
    this.path = path;
  }
}
