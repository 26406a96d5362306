/** What each section of the benchmark is given. */
export interface Run {
  /** Empty, and deleted afterwards. */
  folder: string;
  /** The bridge, bundled as it ships, for a process of its own. */
  program: string;
  seed: number;
}
