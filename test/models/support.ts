import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { EditorModels } from '../../src/models/editor-models.ts';
import { providerKeyName } from '../../src/models/keys.ts';
import type { ModelRequest } from '../../src/models/model.ts';
import { ModelRegistry } from '../../src/models/registry.ts';
import { Http } from '../../src/net/http.ts';
import type { AssistantEntry, ToolCall, ToolResultEntry, UserEntry } from '../../src/store/transcript.ts';
import { ModelSimulator, type ModelOptions } from '../simulators/model/simulator.ts';
import { memorySecrets, recordingLog, tempFolder } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';
import { memorySettings } from '../support/settings.ts';

export const KEY = 'plain-words-that-look-harmless';
export const never = new AbortController().signal;
export const tools = [{ name: 'read_file', description: 'Reads.', parameters: { type: 'object' } }];

/** One simulator behind two providers: `sim` speaks OpenAI's format and `ant` Anthropic's. */
export async function setUp(
  values: Record<string, unknown> = {},
  { editorModels, ...options }: ModelOptions & { editorModels?: EditorModels } = {},
) {
  const clock = new TestClock();
  const server = await ModelSimulator.start({ clock, apiKey: KEY, ...options });
  const http = new Http(() => ({}), {}, { clock });
  onTestFinished(async () => {
    await http.close();
    await server.close();
  });
  const provider = { id: 'sim', baseUrl: server.baseUrl, models: server.models };
  const providers = [provider, { ...provider, id: 'ant', api: 'anthropic' }];
  const settings = memorySettings({ providers, model: 'sim/chat', ...values });
  const secrets = memorySecrets({ [providerKeyName('sim')]: KEY, [providerKeyName('ant')]: KEY });
  const log = recordingLog();
  const models = new ModelRegistry({ http, settings, secrets, clock, log, editorModels });
  const ask = (request: Partial<ModelRequest> = {}, choice?: string) =>
    models.route(choice).complete(requestOf(request));
  return { server, clock, settings, secrets, log, models, provider, ask };
}

export function requestOf(request: Partial<ModelRequest> = {}): ModelRequest {
  return { system: 'Be brief.', history: [user('你好')], tools, signal: never, ...request };
}

export function user(text: string, more: Partial<UserEntry> = {}): UserEntry {
  return { type: 'user', at: Date.now(), inboxId: 1, text, ...more };
}

export function assistant(
  text: string,
  toolCalls: ToolCall[] = [],
  more: Partial<AssistantEntry> = {},
): AssistantEntry {
  return { type: 'assistant', at: Date.now(), text, toolCalls, model: 'sim/chat', ...more };
}

export function call(id: string, path = 'a.ts'): ToolCall {
  return { id, name: 'read_file', arguments: JSON.stringify({ path }) };
}

export function result(callId: string, text = 'content'): ToolResultEntry {
  return { type: 'tool-result', at: Date.now(), callId, text };
}

/** A PNG's signature under a JPEG's name, as pictures from a phone often are. */
export function picture(bytes = 100) {
  const path = join(tempFolder(), 'photo.jpg');
  writeFileSync(path, Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex')], bytes));
  return { kind: 'image' as const, path };
}
