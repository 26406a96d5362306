import { commands } from '../src/commands/table.ts';
import { manifests } from '../src/editor/manifests.ts';

const INTRODUCTION = `<!-- Made by \`npm run manifest\` from src/commands and src/editor. Edit the declarations there. -->

# Commands

## In the chat

Commands are answered at once, also while the agent works. Capitals, full-width forms and a trailing \`。\` make no
difference. A message that only starts with a path, such as \`/etc/hosts 是什么\`, goes to the agent.

A menu takes a number for 5 minutes, or until you write something else to the agent. Quoting an answer continues that
answer's session. \`/stop\` ends the current session's turn or, if that is idle, those you left running elsewhere.

| Command | Also | What it does | Guests |
|---|---|---|---|`;

export function commandsPage(): string {
  const rows = commands
    .filter(({ hidden }) => !hidden)
    .map(({ name, usage, aliases, summary, forGuests }) => {
      const line = `\`/${name}${usage ? ` ${usage.en}` : ''}\``;
      const cells = [line, aliases.map((alias) => `\`/${alias}\``).join(' '), summary.en, forGuests ? 'yes' : ''];
      return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
    });
  const titles = manifests.flatMap((fragment) => fragment.commands.filter(({ palette }) => palette !== 'false'));
  const palette = titles.map(({ title }) => title.en).join(' · ');
  return `${[INTRODUCTION, ...rows].join('\n')}\n\n## In the palette\n\nEach starts with "WeChat:", and works in any window.\n\n${palette}\n`;
}
