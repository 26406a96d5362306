import type { Language } from '../base/language.ts';
import type { Command } from './command.ts';
import { phrases } from './phrases.ts';

export function usageLine({ name, usage, summary }: Command, language: Language): string {
  return `/${name}${usage ? ` ${usage[language]}` : ''} — ${summary[language]}`;
}

export function helpCommand(others: readonly Command[]): Command {
  return {
    name: 'help',
    aliases: ['帮助'],
    summary: { en: 'lists the commands', zh: '查看命令' },
    forGuests: true,
    run({ language, admin }) {
      const shown = others.filter(({ hidden, forGuests }) => !hidden && (admin || forGuests));
      return {
        text: [phrases[language].help, '', ...shown.map((each) => `- ${usageLine(each, language)}`)].join('\n'),
      };
    },
  };
}
