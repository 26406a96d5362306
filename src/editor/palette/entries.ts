import type { Bilingual } from '../../base/language.ts';
import { commands } from '../../commands/table.ts';

/** The chat commands that the palette offers, each with the line that a phone would send. */
export function paletteEntries(): { command: string; title: Bilingual; line: string }[] {
  return commands.flatMap(({ name, palette = [] }) =>
    palette.map(({ id, title, argument = '' }) => ({
      command: `wechat.${id}`,
      title,
      line: `/${name} ${argument}`.trim(),
    })),
  );
}
