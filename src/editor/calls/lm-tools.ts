import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import { isAdmitted } from '../../bridge/access.ts';
import { askAndWait } from '../../features/calls/ask.ts';
import { resolvePath } from '../../tools/paths.ts';
import { isSecretFile } from '../../tools/sensitive-files.ts';
import type { BridgeClient } from '../client.ts';
import type { FeatureContext } from '../feature.ts';
import { connectionOf } from '../shared/connection.ts';

type Input = Partial<Record<string, unknown>>;

interface LmTool {
  run(input: Input, signal: AbortSignal): Promise<string>;
  /** What VS Code asks the user first. */
  confirmation?(input: Input): string;
}

/** Tools for the agents in the editor. They can write to the owner only. */
export function registerLmTools(context: FeatureContext): void {
  for (const [name, tool] of Object.entries(toolsOf(context))) {
    context.own(vscode.lm.registerTool(`wechat_${name}`, adapt(tool)));
  }
}

function toolsOf({ client, clock, log }: FeatureContext): Record<string, LmTool> {
  const { api } = client;
  return {
    status: { run: () => statusOf(client) },
    send_message: {
      async run(input) {
        const owner = await ownerOf(client);
        await api.contacts.sendText(owner.id, textOf(input, 'text'));
        return fateOfSend(client, owner);
      },
    },
    send_file: {
      confirmation: (input) => vscode.l10n.t('Send {0} to your phone?', textOf(input, 'path')),
      async run(input) {
        const path = textOf(input, 'path');
        if (!isAbsolute(path)) throw new Error('Give the absolute path of the file.');
        if ([path, await resolvePath(path, path)].some(isSecretFile)) {
          throw new Error('That file may hold secrets. The user can send it with "WeChat: Send to WeChat".');
        }
        const owner = await ownerOf(client);
        await api.contacts.sendFile(owner.id, path);
        return fateOfSend(client, owner);
      },
    },
    ask: {
      async run(input, signal) {
        const { id } = await ownerOf(client);
        const answer = await askAndWait({ api: api.calls, clock, log }, id, textOf(input, 'question'), signal);
        return answer === undefined ? 'The user did not answer.' : `The user answered: ${answer}`;
      },
    },
    reset_session: {
      confirmation: () => vscode.l10n.t('Start a new session in the chat? The old one is kept.'),
      async run(input) {
        const contactId = input.chat ? textOf(input, 'chat') : (await ownerOf(client)).id;
        return (await api.commands.run(contactId, '/new', 'en')).text;
      },
    },
  };
}

function adapt(tool: LmTool): vscode.LanguageModelTool<Input> {
  return {
    prepareInvocation({ input }) {
      const question = tool.confirmation?.(input);
      if (question === undefined) return undefined;
      const message = new vscode.MarkdownString().appendText(question);
      return { confirmationMessages: { title: 'WeChat Bridge', message } };
    },
    async invoke({ input }, token) {
      const cancelled = new AbortController();
      const listening = token.onCancellationRequested(() => cancelled.abort());
      const text = await tool.run(input, cancelled.signal).finally(() => void listening.dispose());
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
    },
  };
}

function textOf(input: Input, name: string): string {
  const value = input[name];
  if (typeof value !== 'string' || !value.trim()) throw new Error(`"${name}" must be a text that is not empty.`);
  return value;
}

async function ownerOf({ api }: BridgeClient): Promise<ContactView> {
  const { owner } = await api.state();
  if (!owner) throw new Error('There is no chat yet. The user must run "WeChat: Log In" and send the bot a message.');
  return owner;
}

async function statusOf({ api }: BridgeClient): Promise<string> {
  const [state, contacts] = await Promise.all([api.state(), api.contacts.list()]);
  const chats = contacts
    .filter(({ role }) => isAdmitted(role))
    .map(({ id, role, projectName, busy, sendsLeft, heldReplies }) => ({
      id,
      role,
      project: projectName || 'Daily',
      busy,
      sendsLeft,
      heldReplies,
    }));
  return JSON.stringify({ connection: connectionOf({ state, failure: undefined }).state, model: state.model, chats });
}

function fateOfSend(client: BridgeClient, { sendsLeft }: ContactView): string {
  if (connectionOf(client).state !== 'connected') return 'Not sent yet: it goes out once the chat is connected.';
  return sendsLeft === 0 ? "Held: it goes out after the user's next message." : 'It is on its way.';
}
