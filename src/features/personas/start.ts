import { joinBlocks } from '../../bridge/outbox/plan.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';
import type { PersonasApi, PersonaView } from './api.ts';
import { type FiledPersona, PersonaLibrary } from './library.ts';

export type PersonasFeature = StartedFeature<PersonasApi>;

const view = ({ id, name, emoji, summary, path }: FiledPersona): PersonaView => ({ id, name, emoji, summary, path });

/** Who answers a chat, in what tone, and without which tools. */
export function startPersonas({ bridge }: FeatureParts): PersonasFeature {
  const { chatSettings, log } = bridge;
  const library = new PersonaLibrary(bridge);

  bridge.features.add({
    name: 'persona',
    async instructions({ contact }) {
      const id = chatSettings.get(contact.id, 'persona');
      const tone = chatSettings.get(contact.id, 'tone');
      const persona = await library.find(id);
      if (!persona) log.warn(`There is no persona "${id}". Choose another with /persona.`);
      return joinBlocks(persona?.prompt, tone && `Tone: ${tone}`) || undefined;
    },
    forbidsTool: ({ contact }, name) => chatSettings.get(contact.id, 'tools.disabled').includes(name),
  });

  const api: PersonasApi = {
    list: async () => (await library.list()).map(view),
    create: (name) => library.create(name),
    import: async (path) => view(await library.import(path)),
    ofChat: async (contactId) => ({
      own: chatSettings.override(contactId, 'persona'),
      effective: chatSettings.get(contactId, 'persona'),
    }),
    async choose(contactId, personaId) {
      if (personaId && !(await library.find(personaId))) throw new Error(`There is no persona "${personaId}".`);
      chatSettings.set(contactId, 'persona', personaId ?? undefined);
    },
  };
  return { api, stop() {} };
}
