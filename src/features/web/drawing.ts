import type { Feature } from '../../bridge/feature.ts';
import { draw } from '../../tools/media/services.ts';
import { imageTool } from '../../tools/media/tools.ts';
import type { FeatureParts } from '../parts.ts';
import { withMediaService } from './media-service.ts';

export function drawing(parts: FeatureParts): Feature {
  const { chatSettings, channels } = parts.bridge;
  const modelOf = (contactId: string): string => chatSettings.get(contactId, 'imageModel');
  const tool = imageTool((request, context) =>
    withMediaService(parts, modelOf(context.contactId), context, (service) => draw(service, request)),
  );
  return {
    name: 'drawing',
    tools: ({ contact }) => (modelOf(contact.id) && channels.get(contact.channel).abilities.files ? [tool] : []),
  };
}
