import type { SearchEngine } from '../../settings/groups/plugins.ts';
import { pageParser } from '../../tools/web/browse.ts';
import { fetchTool } from '../../tools/web/fetch-tool.ts';
import { searchTool } from '../../tools/web/search-tool.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';
import { drawing } from './drawing.ts';
import { speech } from './speech.ts';

export type WebFeature = StartedFeature<object>;

export function startWeb(parts: FeatureParts): WebFeature {
  const { bridge, http, secrets } = parts;
  const { settings, chatSettings, clock, log } = bridge;
  const engines = (): SearchEngine[] => settings.get('web.searchEngines');
  const maxSearches = (contactId: string): number => chatSettings.get(contactId, 'web.maxSearches');
  const maxPages = (contactId: string): number => chatSettings.get(contactId, 'web.maxPages');
  const parser = pageParser(bridge);
  const search = searchTool({ http, secrets, clock, log, parser, engines, maxSearches });
  const fetch = fetchTool({ http, clock, parser, maxPages, privateOrigins: () => settings.get('web.privateOrigins') });
  const voice = speech(parts);

  bridge.features.add(
    {
      name: 'the web',
      tools: ({ contact }) => [
        ...(maxSearches(contact.id) > 0 && engines().length > 0 ? [search] : []),
        ...(maxPages(contact.id) > 0 ? [fetch] : []),
      ],
    },
    drawing(parts),
    voice,
  );
  return { api: {}, stop: () => voice[Symbol.dispose]() };
}
