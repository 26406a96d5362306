import { describeError } from '../base/errors.ts';
import type { Bridge } from '../bridge/bridge.ts';
import type { Feature } from '../bridge/feature.ts';
import { lastExchanges } from '../bridge/history.ts';
import type { OpenProject } from '../bridge/projects.ts';
import type { RoutedProject } from '../routing/project.ts';
import { pathWithin } from '../tools/paths.ts';
import type { Windows } from './host.ts';
import type { WindowApi } from './window-api.ts';

const PROFILE_TURNS = 6;

/** Keeps the projects, and routing's view of them, in step with the folders of every window. */
export class OpenFolders implements Disposable {
  readonly #bridge: Bridge;
  readonly #windows: Windows;
  readonly #folders = new WeakMap<WindowApi, OpenProject[]>();
  readonly #watch: Disposable;

  readonly feature: Feature = {
    name: 'routing profiles',
    answered: ({ session }) => this.#bridge.router.touch(session.projectId),
  };

  constructor(bridge: Bridge, windows: Windows) {
    this.#bridge = bridge;
    this.#windows = windows;
    this.#watch = windows.onChange(() => void this.refresh());
  }

  /** Each window's answer counts as it comes, so that a frozen one holds up no other. */
  async refresh(): Promise<void> {
    await Promise.race(this.#windows.all().map((window) => this.#ask(window)));
  }

  [Symbol.dispose](): void {
    this.#watch[Symbol.dispose]();
  }

  async #ask(window: WindowApi): Promise<void> {
    const { projects, router, closing, log } = this.#bridge;
    try {
      const folders = await window.folders();
      if (closing.aborted) return;
      this.#folders.set(
        window,
        folders.map(({ path, name }) => ({ id: path, name, workspace: window.workspace })),
      );
      projects.setOpen(this.#windows.all().flatMap((each) => this.#folders.get(each) ?? []));
      router.setProjects(projects.open.map((project) => this.#routed(project)));
    } catch (error) {
      log.warn(`A window did not tell its folders: ${describeError(error)}`);
    }
  }

  #routed({ id, name, workspace }: OpenProject): RoutedProject {
    const bridge = this.#bridge;
    return {
      id,
      name,
      folder: id,
      async editorHints() {
        const [files, symbols] = await Promise.all([workspace.openFiles(), workspace.symbols(id, '')]);
        return {
          openFiles: files.flatMap(({ path }) => pathWithin(id, path) ?? []),
          symbols: symbols.map((symbol) => symbol.name),
        };
      },
      async recentTurns() {
        const [session] = bridge.sessions.list({ projectId: id, limit: 1 });
        const exchanges = session ? await lastExchanges(bridge, session.id, PROFILE_TURNS) : [];
        return exchanges.map(({ asked }) => asked);
      },
    };
  }
}
