import * as z from 'zod';
import { describeError } from '../../base/errors.ts';
import { resolvePath } from '../paths.ts';
import { defineTool } from '../specs.ts';
import type { Tool, ToolContext } from '../tool.ts';
import { type Media, withTemporaryFile } from './temporary-file.ts';

const AUDIO_FILE = /\.(mp3|wav|m4a|aac|ogg|oga|opus|flac|amr|silk|wma|webm)$/i;

export function imageTool(
  draw: (request: { prompt: string; size?: string }, context: ToolContext) => Promise<Media>,
): Tool {
  return defineTool({
    name: 'generate_image',
    description: 'Draw a picture and send it to this chat.',
    parameters: z.object({ prompt: z.string().min(1), size: z.string().describe('Such as 1024x1024').optional() }),
    action: () => ({ kind: 'own-chat' }),
    async run(request, context) {
      await withTemporaryFile(await draw(request, context), (path) => context.sendFile(path));
      return 'The picture is on its way to the chat. Do not send it again.';
    },
  });
}

/** `send_voice` while speech is off. */
export function audioFileTool(): Tool {
  return defineTool({
    name: 'send_voice',
    description: 'Send an audio file as a voice message.',
    parameters: z.object({ path: z.string().min(1) }),
    action: ({ path }) => ({ kind: 'send', path }),
    run: ({ path }, context) => sendAudioFile(path, context),
  });
}

export function speechTool(say: (text: string, context: ToolContext) => Promise<void>): Tool {
  return defineTool({
    name: 'send_voice',
    description: 'Send a voice message: an audio file, or a short text spoken in place of your reply.',
    parameters: z
      .object({ text: z.string().trim().optional(), path: z.string().optional() })
      .refine(({ text, path }) => !text !== !path, 'Give either text or path'),
    action: ({ path }) => (path ? { kind: 'send', path } : { kind: 'own-chat' }),
    async run({ text = '', path }, context) {
      if (path) return sendAudioFile(path, context);
      try {
        await say(text, context);
      } catch (error) {
        throw new Error(`Nothing was spoken, so give your whole reply as text. ${describeError(error)}`);
      }
      return 'Spoken. It replaces your text reply, so end the turn.';
    },
  });
}

async function sendAudioFile(named: string, context: ToolContext): Promise<string> {
  if (!AUDIO_FILE.test(named)) throw new Error(`${named} is not an audio file.`);
  await context.sendFile(await resolvePath(context.folder, named), { asVoice: true });
  return 'Queued for sending.';
}
