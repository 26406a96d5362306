import type { ToolSpec } from './model.ts';

/** The provider id of VS Code's own language models. */
export const EDITOR_PROVIDER = 'vscode';

/** VS Code's own language models. Requests and replies are plain JSON, so they can cross between windows. */
export interface EditorModels {
  list(): Promise<EditorModel[]>;
  /** `onText` gets each new piece of text, or '' as a sign of life for parts that are not text. */
  complete(request: EditorRequest, onText: (piece: string) => void, signal: AbortSignal): Promise<EditorReply>;
}

export interface EditorModel {
  /** What follows `vscode/` in a setting, such as `copilot/gpt-4.1`. */
  id: string;
  vision: boolean;
  contextWindow?: number;
}

export interface EditorRequest {
  modelId: string;
  /** The editor's API has no system role, so the instructions are the first user message. */
  messages: { role: 'user' | 'assistant'; parts: EditorPart[] }[];
  tools: readonly ToolSpec[];
}

export interface EditorToolCall {
  id: string;
  name: string;
  input: object;
}

export type EditorPart =
  | { type: 'text'; text: string }
  | { type: 'image'; mimeType: string; base64: string }
  | ({ type: 'tool-call' } & EditorToolCall)
  | { type: 'tool-result'; callId: string; text: string };

export type EditorReply =
  /** The text is what `onText` got. */
  | { kind: 'answered'; toolCalls: EditorToolCall[] }
  /** The first three reasons are the codes of a `LanguageModelError`. */
  | { kind: 'failed'; reason: 'no-permission' | 'blocked' | 'not-found' | 'other'; message: string };
