import { randomUUID } from 'node:crypto';
import type { Feature } from '../../bridge/feature.ts';
import type { Outbox } from '../../bridge/outbox/outbox.ts';
import { notesOf } from '../../bridge/turns/trimmings.ts';
import { speak } from '../../tools/media/services.ts';
import { withTemporaryFile } from '../../tools/media/temporary-file.ts';
import { audioFileTool, speechTool } from '../../tools/media/tools.ts';
import type { ToolContext } from '../../tools/tool.ts';
import type { FeatureParts } from '../parts.ts';
import { withMediaService } from './media-service.ts';

/** Voice messages. Speech that the outbox has taken stands for the turn's answer. */
export function speech(parts: FeatureParts): Feature & Disposable {
  const { chatSettings, channels, outbox } = parts.bridge;
  const answeredSessions = new Set<string>();
  /** The words of the speech that is on its way, by its tag. */
  const fallbacks = new Map<string, Parameters<Outbox['post']>[0]>();

  const deliveries = outbox.onDelivery(({ tag, confirmed, complete }) => {
    const fallback = fallbacks.get(tag);
    fallbacks.delete(tag);
    // A file that was turned down leaves a notice under its tag; one that merely lacks proof leaves nothing.
    if (fallback && !confirmed && !complete) outbox.post(fallback);
  });

  async function say(input: string, context: ToolContext): Promise<void> {
    const { contactId, sessionId } = context;
    answeredSessions.delete(sessionId);
    const maxChars = chatSettings.get(contactId, 'speech.maxChars');
    if (Array.from(input).length > maxChars) throw new Error(`Speech is limited to ${maxChars} characters.`);
    const voice = chatSettings.get(contactId, 'speech.voice');
    const instructions = chatSettings.get(contactId, 'speech.instructions') || undefined;
    const audio = await withMediaService(parts, chatSettings.get(contactId, 'speech.model'), context, (service) =>
      speak(service, { input, voice, instructions }),
    );
    const tag = `speech:${randomUUID()}`;
    await withTemporaryFile(audio, async (path) => {
      await outbox.postFile({ contactId, sessionId, tag }, path, { asVoice: true });
      fallbacks.set(tag, { contactId, sessionId, markdown: input });
    });
    answeredSessions.add(sessionId);
  }

  const [withSpeech, withoutSpeech] = [speechTool(say), audioFileTool()];
  return {
    name: 'speech',
    tools({ contact }) {
      if (!channels.get(contact.channel).abilities.files) return [];
      return [chatSettings.get(contact.id, 'speech.model') ? withSpeech : withoutSpeech];
    },
    // What was spoken does not answer a message that came after it.
    context: ({ session }) => void answeredSessions.delete(session.id),
    replacesAnswer(scope) {
      // Only a text can say that routing has moved the chat, or offers to.
      const { entered, offer } = notesOf(scope);
      return answeredSessions.delete(scope.session.id) && !entered && offer === undefined;
    },
    release: (sessionId) => void answeredSessions.delete(sessionId),
    [Symbol.dispose]: () => deliveries[Symbol.dispose](),
  };
}
