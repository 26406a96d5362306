import { join } from 'node:path';
import { describeError } from '../../base/errors.ts';
import { discoverPlugins } from '../../tools/plugins/discover.ts';
import type { Plugin } from '../../tools/plugins/manifest.ts';
import { Roster } from '../../tools/plugins/roster.ts';
import type { Source } from '../../tools/plugins/source.ts';
import { watchSources } from '../../tools/plugins/watch.ts';
import type { FeatureParts } from '../parts.ts';
import { pluginSource } from './running-plugin.ts';

/** An editor saves a file in several writes. */
const SETTLE_MS = 100;

/** Runs the plugins that some chat has enabled, and reloads one when its files are saved. */
export class Plugins {
  readonly home: string;
  readonly #parts: FeatureParts;
  readonly #running = new Roster<Source>();
  readonly #saved = new Set<string>();
  #found = new Map<string, Plugin>();
  #scan: Promise<void> = Promise.resolve();
  #watching: AbortController | undefined;
  #settling: Disposable | undefined;

  constructor(parts: FeatureParts) {
    this.#parts = parts;
    this.home = join(parts.bridge.dataFolder, 'plugins');
  }

  /** As of the last `refresh`, with the enabled ones that are nowhere to be found. */
  get all(): Plugin[] {
    return [...new Set([...this.#found.keys(), ...this.#wantedIds()])].map((id) => this.#plugin(id));
  }

  get isInUse(): boolean {
    return this.#running.members().size > 0;
  }

  sourceOf(id: string): Source | undefined {
    return this.#running.get(id);
  }

  enabledIn(contactId: string | undefined): string[] {
    const { settings, chatSettings } = this.#parts.bridge;
    return contactId === undefined ? settings.get('plugins.enabled') : chatSettings.get(contactId, 'plugins.enabled');
  }

  async sourcesFor(contactId: string): Promise<Source[]> {
    const ids = [...new Set(this.enabledIn(contactId))];
    if (ids.some((id) => !this.sourceOf(id))) await this.refresh();
    return ids.flatMap((id) => this.sourceOf(id) ?? []);
  }

  /** Reads the folders again. One scan runs at a time, and none rejects. */
  refresh(): Promise<void> {
    return (this.#scan = this.#scan.then(() => this.#rescan()).catch((error: unknown) => this.#warn(error)));
  }

  stop(): void {
    this.#watching?.abort();
    this.#settling?.[Symbol.dispose]();
    this.#running.clear();
  }

  async #rescan(): Promise<void> {
    const { settings, projects, closing, desk } = this.#parts.bridge;
    const places = { configured: settings.get('plugins.folders'), projects: projects.open.map(({ id }) => id) };
    this.#found = await discoverPlugins({ home: this.home, ...places });
    if (closing.aborted) return;
    const wanted = new Map(this.#wantedIds().map((id) => [id, this.#plugin(id)]));
    // A broken plugin.json hides its id, so every plugin is watched while any is wanted.
    await this.#watch(wanted.size > 0 ? [...this.#found.values()] : []);
    if (closing.aborted) return;
    if (this.#running.match(wanted, (_id, plugin) => pluginSource(this.#parts, plugin))) desk.changed('plugins');
    for (const { id, folder } of wanted.values()) {
      const source = this.sourceOf(id);
      if (this.#saved.delete(folder) || source?.state === 'idle') source?.restart();
    }
  }

  async #watch(plugins: Plugin[]): Promise<void> {
    const earlier = this.#watching;
    const { signal } = (this.#watching = new AbortController());
    const failed = (error: unknown): void => this.#warn(error);
    await Promise.all(
      plugins.map(({ folder }) =>
        watchSources(folder, { saved: () => this.#onSave(folder), failed, signal }).catch(failed),
      ),
    );
    earlier?.abort();
  }

  #onSave(folder: string): void {
    this.#saved.add(folder);
    this.#settling?.[Symbol.dispose]();
    this.#settling = this.#parts.bridge.clock.after(SETTLE_MS, () => void this.refresh());
  }

  #wantedIds(): string[] {
    const chats = this.#parts.bridge.contacts.list().map(({ id }) => id);
    return [...new Set([undefined, ...chats].flatMap((contactId) => this.enabledIn(contactId)))];
  }

  #plugin(id: string): Plugin {
    const problem = `No plugin.json in ${this.home} or wechat.plugins.folders has this id.`;
    return this.#found.get(id) ?? { id, name: id, description: '', folder: '', config: [], problem };
  }

  #warn(error: unknown): void {
    this.#parts.bridge.log.warn(`Reading the plugin folders failed: ${describeError(error)}`);
  }
}
