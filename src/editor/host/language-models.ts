import * as vscode from 'vscode';
import { describeError } from '../../base/errors.ts';
import type {
  EditorModel,
  EditorModels,
  EditorPart,
  EditorReply,
  EditorRequest,
  EditorToolCall,
} from '../../models/editor-models.ts';

type Part = vscode.LanguageModelChatMessage['content'][number];
type Failure = Extract<EditorReply, { kind: 'failed' }>;

/** Pictures came after the oldest VS Code that we support, whose types therefore lack them. */
interface WithPictures {
  LanguageModelDataPart?: { image(data: Uint8Array, mimeType: string): Part };
}
type ChatModel = vscode.LanguageModelChat & { capabilities?: { supportsImageToText?: boolean } };

const REASON_OF_CODE: Readonly<Record<string, Failure['reason']>> = {
  NoPermissions: 'no-permission',
  Blocked: 'blocked',
  NotFound: 'not-found',
};

/** The models of `vscode.lm`. VS Code asks for the user's consent at the first request. */
export class LanguageModels implements EditorModels {
  async list(): Promise<EditorModel[]> {
    const models: ChatModel[] = await vscode.lm.selectChatModels();
    return models.map((model) => ({
      id: idOf(model),
      vision: pictureParts() !== undefined && model.capabilities?.supportsImageToText === true,
      contextWindow: model.maxInputTokens,
    }));
  }

  async complete(request: EditorRequest, onText: (piece: string) => void, signal: AbortSignal): Promise<EditorReply> {
    const cancellation = new vscode.CancellationTokenSource();
    const cancel = (): void => cancellation.cancel();
    signal.addEventListener('abort', cancel);
    try {
      signal.throwIfAborted();
      return await ask(request, onText, cancellation.token);
    } catch (error) {
      const reason = error instanceof vscode.LanguageModelError ? REASON_OF_CODE[error.code] : undefined;
      return { kind: 'failed', reason: reason ?? 'other', message: describeError(error) };
    } finally {
      signal.removeEventListener('abort', cancel);
      cancellation.dispose();
    }
  }
}

async function ask(
  { modelId, messages, tools }: EditorRequest,
  onText: (piece: string) => void,
  token: vscode.CancellationToken,
): Promise<EditorReply> {
  const model = (await vscode.lm.selectChatModels()).find((candidate) => idOf(candidate) === modelId);
  if (!model) return { kind: 'failed', reason: 'not-found', message: modelId };
  const options = {
    justification: vscode.l10n.t('To answer the messages that you send from WeChat.'),
    tools: tools.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
  };
  const response = await model.sendRequest(messages.map(toMessage), options, token);
  const toolCalls: EditorToolCall[] = [];
  for await (const part of response.stream) {
    if (part instanceof vscode.LanguageModelToolCallPart) {
      toolCalls.push({ id: part.callId, name: part.name, input: part.input });
    }
    onText(part instanceof vscode.LanguageModelTextPart ? part.value : '');
  }
  return { kind: 'answered', toolCalls };
}

function idOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

function pictureParts(): WithPictures['LanguageModelDataPart'] {
  return (vscode as WithPictures).LanguageModelDataPart;
}

function toMessage({ role, parts }: EditorRequest['messages'][number]): vscode.LanguageModelChatMessage {
  const { User, Assistant } = vscode.LanguageModelChatMessageRole;
  return new vscode.LanguageModelChatMessage(role === 'user' ? User : Assistant, parts.flatMap(toPart));
}

function toPart(part: EditorPart): Part | [] {
  switch (part.type) {
    case 'text':
      return new vscode.LanguageModelTextPart(part.text);
    case 'image':
      return pictureParts()?.image(Buffer.from(part.base64, 'base64'), part.mimeType) ?? [];
    case 'tool-call':
      return new vscode.LanguageModelToolCallPart(part.id, part.name, part.input);
    case 'tool-result':
      return new vscode.LanguageModelToolResultPart(part.callId, [new vscode.LanguageModelTextPart(part.text)]);
  }
}
