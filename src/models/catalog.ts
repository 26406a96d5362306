import { describeError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { Provider } from '../settings/groups/models.ts';
import type { Settings } from '../settings/settings.ts';
import { EDITOR_PROVIDER, type EditorModel, type EditorModels } from './editor-models.ts';
import { parseRef } from './endpoint.ts';
import type { ModelInfo } from './model.ts';

/** Families that see pictures, for models whose setting does not say. */
const VISION_NAMES = /claude|gemini|gpt-(4o|4\.1|5)|vision|llava|[-.\d]vl\b|glm-[\d.]+v\b/i;

/** Which models there are and what they can do, from the settings and from the editor. */
export class Catalog {
  readonly #options: { settings: Settings; log: Log; editorModels?: EditorModels };
  #inEditor: EditorModel[] = [];

  constructor(options: { settings: Settings; log: Log; editorModels?: EditorModels }) {
    this.#options = options;
  }

  async list(): Promise<ModelInfo[]> {
    await this.#askEditor();
    const providers = [...this.#options.settings.get('providers'), { id: EDITOR_PROVIDER, models: this.#inEditor }];
    return providers.flatMap(({ id: provider, models }) =>
      models.map(({ id, vision }) => ({
        ref: `${provider}/${id}`,
        provider,
        id,
        vision: vision ?? VISION_NAMES.test(id),
      })),
    );
  }

  provider(ref: string): Provider | undefined {
    const { providerId } = parseRef(ref);
    return this.#options.settings.get('providers').find(({ id }) => id === providerId);
  }

  contextWindow(ref: string): number | undefined {
    return this.#find(ref)?.contextWindow;
  }

  async hasVision(ref: string): Promise<boolean> {
    if (isEditorModel(ref) && !this.#find(ref)) await this.#askEditor();
    return this.#find(ref)?.vision ?? VISION_NAMES.test(parseRef(ref).modelId);
  }

  #find(ref: string): Provider['models'][number] | undefined {
    const { modelId } = parseRef(ref);
    return (isEditorModel(ref) ? this.#inEditor : this.provider(ref)?.models)?.find(({ id }) => id === modelId);
  }

  async #askEditor(): Promise<void> {
    try {
      this.#inEditor = (await this.#options.editorModels?.list()) ?? [];
    } catch (error) {
      this.#options.log.warn(`Could not list the editor's models: ${describeError(error)}`);
    }
  }
}

export function isEditorModel(ref: string): boolean {
  return parseRef(ref).providerId === EDITOR_PROVIDER;
}
