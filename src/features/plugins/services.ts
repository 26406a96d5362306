import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { isAdmitted } from '../../bridge/access.ts';
import type { Contact } from '../../bridge/contacts.ts';
import { asObject, asText } from '../../models/json.ts';
import type { ModelRequest } from '../../models/model.ts';
import { redact } from '../../text/redact.ts';
import { draw } from '../../tools/media/services.ts';
import { pathWithin, resolvePath } from '../../tools/paths.ts';
import type { PluginParts } from '../../tools/plugins/connect.ts';
import type { BridgeSide, PluginJob, Runtime } from '../../tools/plugins/protocol.ts';
import type { FeatureParts } from '../parts.ts';
import { withMediaService } from '../web/media-service.ts';

const messagesSchema = z.array(z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() }));

const samplingSchema = z.object({
  maxTokens: z.int().positive().optional(),
  temperature: z.number().min(0).optional(),
});

const kindOf = ({ isGroup }: Contact): Runtime['kind'] => (isGroup ? 'group' : 'private');

/** What one run of a plugin may do. The run for a guest or a group (`onlyChat`) reaches nothing but that chat. */
export function pluginParts(
  parts: FeatureParts,
  job: PluginJob,
  onlyChat: string | undefined,
  signal: AbortSignal,
): PluginParts {
  const { contacts, access, outbox, inbox, settings, clock, log } = parts.bridge;
  const chats = (): Contact[] =>
    contacts.list().filter((chat) => isAdmitted(access.roleOfChat(chat)) && chat.id === (onlyChat ?? chat.id));

  function chatOf(talker: unknown): string {
    const [chat, another] = chats().filter(({ id, chatId }) => talker === id || talker === chatId);
    if (!chat || another) throw new Error('The plugin cannot send to that chat.');
    return chat.id;
  }

  async function locatePicture(named: string): Promise<string> {
    const path = await resolvePath(job.dataDir, named);
    if (onlyChat === undefined) return path;
    const own = [job.dataDir, job.folder, contacts.folderOf(onlyChat)];
    const folders = await Promise.all(own.map((folder) => resolvePath(folder, '.')));
    if (folders.some((folder) => pathWithin(folder, path) !== undefined)) return path;
    throw new Error("It is outside this chat's folder and the plugin's own.");
  }

  const services: BridgeSide = {
    log: (message, level) =>
      log[level === 'warn' || level === 'error' ? level : 'debug'](`Plugin ${job.id}: ${redact(message)}`),
    async chat(messages, options) {
      const { providerId, modelOverride } = asObject(options);
      const route = parts.models.route(modelChoice(parts, asText(providerId), asText(modelOverride)));
      const sampling = samplingSchema.parse(asObject(options));
      const request = { ...toRequest(messages, clock.now()), tools: [], sampling, signal };
      return { content: (await route.complete(request)).text };
    },
    async generateImage(prompt, options) {
      const ref = settings.get('imageModel');
      if (!ref) throw new Error('No picture model is set (wechat.imageModel).');
      const request = { prompt: asText(prompt), size: asText(asObject(options).size) || undefined };
      const caller = { signal, confined: onlyChat !== undefined };
      const { name, bytes } = await withMediaService(parts, ref, caller, (service) => draw(service, request));
      const path = join(job.dataDir, `${randomUUID()}-${name}`);
      await writeFile(path, bytes);
      return { success: true, path };
    },
    sendText: async (talker, text) =>
      outbox.post({ contactId: chatOf(talker), markdown: z.string().trim().min(1).parse(text) }),
    sendImageFile: async (talker, path) =>
      outbox.postFile({ contactId: chatOf(talker) }, await locatePicture(asText(path))),
    getSessions: async () => chats().map((chat) => ({ talker: chat.chatId, name: chat.name, kind: kindOf(chat) })),
  };

  return {
    job,
    services,
    settings,
    clock,
    log,
    locatePicture,
    runtimeOf({ contactId, sessionId, senderId }) {
      const chat = contacts.get(contactId);
      const sender = inbox.queuedIn(sessionId).find(({ message }) => message.sender.id === senderId)?.message.sender;
      const senderName = sender?.groupNickname ?? sender?.nickname ?? senderId;
      const { id: pluginId } = job;
      return {
        pluginId,
        talker: chat.chatId,
        kind: kindOf(chat),
        conversationId: sessionId,
        senderWxid: senderId,
        senderName,
      };
    },
  };
}

/** A plugin may name a provider that exists only where it was written; the default model answers then. */
function modelChoice({ bridge }: FeatureParts, providerId: string, modelId: string): string | undefined {
  const provider = bridge.settings
    .get('providers')
    .find(({ id, models }) => (providerId ? id === providerId : models.some((model) => model.id === modelId)));
  const model = modelId || provider?.models[0]?.id;
  return provider && model ? `${provider.id}/${model}` : undefined;
}

function toRequest(given: unknown, at: number): Pick<ModelRequest, 'system' | 'history'> {
  const messages = messagesSchema.parse(given);
  return {
    system: messages.flatMap(({ role, content }) => (role === 'system' ? content : [])).join('\n\n'),
    history: messages
      .filter(({ role }) => role !== 'system')
      .map(({ role, content: text }) =>
        role === 'user'
          ? { type: 'user', at, inboxId: 0, text }
          : { type: 'assistant', at, text, toolCalls: [], model: '' },
      ),
  };
}
