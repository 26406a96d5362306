import type { PersonaView } from '../features/personas/api.ts';
import type { Command } from './command.ts';
import { phrases } from './memory-phrases.ts';
import { matching, plain } from './parse.ts';

const INHERIT = ['default', '默认'];

const labelOf = ({ emoji, name }: PersonaView): string => `${emoji} ${name}`;

export const personaCommand: Command = {
  name: 'persona',
  aliases: ['人设'],
  usage: { en: '[number, name or default]', zh: '[序号、名称或“默认”]' },
  summary: { en: 'switches who answers this chat', zh: '切换这个聊天的人设' },
  palette: [{ id: 'switchPersona', title: { en: 'Switch Persona', zh: '切换人设' } }],
  async run({ personas: { api }, contact, argument, language }) {
    const say = phrases[language];
    const all = await api.list();
    if (INHERIT.includes(plain(argument))) {
      await api.choose(contact.id, undefined);
      const { effective } = await api.ofChat(contact.id);
      const inherited = all.find(({ id }) => id === effective);
      return { text: say.personaChosen(inherited ? labelOf(inherited) : effective) };
    }

    const byId = all.filter(({ id }) => id === argument);
    const found = argument && byId.length === 0 ? matching(argument, all, ({ name, id }) => [name, id]) : byId;
    if (argument && found.length === 0) return { text: say.noSuchPersona(argument) };
    if (found[0] && found.length === 1) {
      await api.choose(contact.id, found[0].id);
      return { text: say.personaChosen(labelOf(found[0])) };
    }

    const { own, effective } = await api.ofChat(contact.id);
    const choices = (argument ? found : all).map((persona) => ({
      label: labelOf(persona),
      detail: persona.summary,
      current: persona.id === effective,
      command: `/persona ${persona.id}`,
    }));
    const inherit = own === undefined ? [] : [{ label: say.followDefault, command: '/persona default' }];
    return { text: say.personas, choices: [...choices, ...inherit] };
  },
};
