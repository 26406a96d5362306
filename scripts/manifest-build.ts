import * as z from 'zod';
import type { Bilingual, Language } from '../src/base/language.ts';
import type { CommandEntry } from '../src/editor/manifest-fragment.ts';
import { manifests } from '../src/editor/manifests.ts';
import { declarations } from '../src/settings/declarations.ts';
import type { Setting } from '../src/settings/setting.ts';

const CONTAINER = 'wechat';
const bilingual = z.strictObject({ en: z.string(), zh: z.string() });

type Localize = (key: string, text: Bilingual) => string;

export interface Manifest {
  /** The fields of package.json, with `%keys%` in place of words. */
  fields: { capabilities: object; contributes: object };
  words: Bilingual<Record<string, string>>;
}

export function buildManifest(): Manifest {
  const words: Manifest['words'] = { en: {}, zh: {} };
  const localized: Localize = (key, text) => {
    if (key in words.en) throw new Error(`${key} is declared twice.`);
    for (const language of ['en', 'zh'] satisfies Language[]) words[language][key] = text[language];
    return `%${key}%`;
  };
  const commands = manifests.flatMap((fragment) => fragment.commands);
  const languages = manifests.flatMap((fragment) => fragment.languages ?? []);
  const settings: [string, Setting][] = Object.entries(declarations);

  const capabilities = {
    untrustedWorkspaces: {
      supported: 'limited',
      description: localized('capabilities.untrustedWorkspaces', {
        en: 'Folders in Restricted Mode are not offered as projects.',
        zh: '受限模式下的文件夹不会作为项目提供。',
      }),
    },
    virtualWorkspaces: {
      supported: 'limited',
      description: localized('capabilities.virtualWorkspaces', {
        en: 'Only folders on disk are offered as projects.',
        zh: '只有磁盘上的文件夹会作为项目提供。',
      }),
    },
  };
  const contributes = {
    commands: commands.map(({ command, title, icon }) => ({
      command,
      category: 'WeChat',
      title: localized(`command.${command}`, title),
      icon,
    })),
    menus: menusOf(commands),
    viewsContainers: {
      activitybar: [
        { id: CONTAINER, title: localized('container', { en: 'WeChat', zh: '微信' }), icon: 'media/activity.svg' },
      ],
    },
    views: {
      [CONTAINER]: manifests
        .flatMap(({ views = [] }) => views)
        .map(({ name, ...view }) => ({
          ...view,
          name: localized(`view.${view.id}`, name),
          icon: 'media/activity.svg',
        })),
    },
    viewsWelcome: manifests.flatMap(({ viewsWelcome = [] }) =>
      viewsWelcome.map(({ view, when, contents }, index) => ({
        view,
        when,
        contents: localized(`welcome.${view}.${index}`, contents),
      })),
    ),
    languages: languages.map(({ id }) => ({ id, aliases: [] })),
    configurationDefaults: Object.fromEntries(languages.map((language) => [`[${language.id}]`, language.settings])),
    ...otherContributions(localized),
    configuration: {
      title: 'WeChat Bridge',
      properties: Object.fromEntries(
        settings.map(([key, setting], order) => [
          `wechat.${key}`,
          {
            ...jsonSchemaOf(setting),
            default: setting.default,
            scope: 'machine',
            order,
            [descriptionField(setting)]: localized(`setting.${key}`, setting.description),
          },
        ]),
      ),
    },
  };
  return { fields: { capabilities, contributes }, words };
}

export function jsonSchemaOf({ schema }: Setting): z.core.JSONSchema.JSONSchema {
  const { $schema: _dialect, ...jsonSchema } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return jsonSchema;
}

/** A plain description would show the backticks of a code span. */
function descriptionField({ description }: Setting): string {
  return (description.en + description.zh).includes('`') ? 'markdownDescription' : 'description';
}

function menusOf(commands: CommandEntry[]): Record<string, object[]> {
  const menus: Record<string, object[]> = {};
  for (const { command, palette, menus: places = [] } of commands) {
    if (palette) (menus.commandPalette ??= []).push({ command, when: palette });
    for (const { menu, when, group } of places) (menus[menu] ??= []).push({ command, when, group });
  }
  return menus;
}

function otherContributions(localized: Localize): Record<string, unknown> {
  const points: Record<string, object[]> = {};
  for (const [point, entries] of manifests.flatMap(({ contributes = {} }) => Object.entries(contributes))) {
    (points[point] ??= []).push(...entries);
  }
  return Object.fromEntries(
    Object.entries(points).map(([point, entries]) => [point, withKeys(entries, point, localized)]),
  );
}

/** Puts a key, named after its place, where each bilingual text was. */
function withKeys(value: unknown, path: string, localized: Localize): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => withKeys(item, `${path}.${index}`, localized));
  const text = bilingual.safeParse(value);
  if (text.success) return localized(path, text.data);
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, withKeys(field, `${path}.${name}`, localized)]),
  );
}
