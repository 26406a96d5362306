import { declarations } from '../src/settings/declarations.ts';
import type { Setting } from '../src/settings/setting.ts';
import { jsonSchemaOf } from './manifest-build.ts';

const INTRODUCTION = `<!-- Made by \`npm run manifest\` from src/settings/groups. Edit the declarations there. -->

# Settings

Settings apply at once, in every window. They are read from your user settings only (in a remote window, the remote
ones), so a repository cannot change them. A value that is not valid is reported, and its default is used.

| Setting | Default | Meaning |
|---|---|---|`;

export function settingsPage(): string {
  const settings: [string, Setting][] = Object.entries(declarations);
  const rows = settings.map(([key, setting]) => {
    const meaning = [setting.description.en, allowedValues(setting)].filter(Boolean).join(' ');
    const cells = [`\`wechat.${key}\``, `\`${JSON.stringify(setting.default)}\``, meaning];
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  });
  return `${[INTRODUCTION, ...rows].join('\n')}\n`;
}

function allowedValues(setting: Setting): string | undefined {
  const { enum: values, minimum, maximum } = jsonSchemaOf(setting);
  if (values) return `One of ${values.map((value) => `\`${String(value)}\``).join(', ')}.`;
  if (minimum === undefined || maximum === undefined) return undefined;
  return maximum === Number.MAX_SAFE_INTEGER ? `At least ${minimum}.` : `From ${minimum} to ${maximum}.`;
}
