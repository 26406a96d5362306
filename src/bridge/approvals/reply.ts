import type { ApprovalChoice } from './approval.ts';

const WORDS: Record<ApprovalChoice, string[]> = {
  once: ['允许', '同意', '好', '好的', '可以', '行', 'y', 'yes', 'ok', 'okay'],
  session: ['总是允许', '本会话允许', '始终允许', 'always'],
  deny: ['拒绝', '不', '不行', '不要', '不允许', '不同意', '不可以', 'n', 'no'],
};

export interface ApprovalReply {
  choice: ApprovalChoice;
  /** The number of the prompt that it means. */
  code?: string;
}

/** Only a whole reply counts. A transcript's full stop is ignored; a question mark is not. */
export function readApprovalReply(text: string): ApprovalReply | undefined {
  if (text.length > 40) return undefined;
  const reply = /^([\p{L}]+)[\s,]*(?:#?(\d{2,}))?[\s.。!~]*$/u.exec(text.normalize('NFKC').trim().toLowerCase());
  const choice = (['once', 'session', 'deny'] as const).find((each) => WORDS[each].includes(reply?.[1] ?? ''));
  return choice && { choice, code: reply?.[2] };
}

/** How far a prompt has got with the phone. */
export interface PromptState {
  code: string;
  sessionId: string;
  /** When its last part went out. */
  shownAt: number | undefined;
  /** The service gave proof of it. Otherwise only its code shows that the phone has it. */
  confirmed: boolean;
  /** The phone also shows a prompt that was closed elsewhere, which a bare word might mean. */
  ambiguous: boolean;
  paused: boolean;
}

export interface Answer {
  text: string;
  writtenAt: number;
  /** The session that the message would go to. */
  sessionId: string | undefined;
  /** It quotes a message of that session, which tells the prompts apart. */
  quotesSession: boolean;
}

export type ApprovalReading<Prompt> =
  | { kind: 'answer'; prompt: Prompt; choice: ApprovalChoice }
  /** Other words for a waiting session: the step is denied, and the message goes on to the agent. */
  | { kind: 'guidance'; prompt: Prompt }
  /** `consumed` when the message was only a yes or no that cannot count. */
  | { kind: 'ask-again'; prompts: Prompt[]; consumed: boolean }
  | { kind: 'unrelated' };

export function readAnswer<Prompt extends PromptState>(prompts: Prompt[], answer: Answer): ApprovalReading<Prompt> {
  const reply = readApprovalReply(answer.text);
  const paused = prompts.filter((prompt) => prompt.paused);
  if (paused.length > 0) return { kind: 'ask-again', prompts: paused, consumed: reply !== undefined };

  const seen = prompts.filter(({ shownAt }) => shownAt !== undefined && shownAt <= answer.writtenAt);
  const ofSession = seen.find((prompt) => prompt.sessionId === answer.sessionId);
  if (!reply) return ofSession ? { kind: 'guidance', prompt: ofSession } : { kind: 'unrelated' };
  const meansAnotherSession = answer.quotesSession && !prompts.some(({ sessionId }) => sessionId === answer.sessionId);
  if (prompts.length === 0 || meansAnotherSession) return { kind: 'unrelated' };

  const sole = seen.length === 1 && !seen[0]?.ambiguous ? seen[0] : undefined;
  const implied = answer.quotesSession ? ofSession : sole;
  const prompt = seen.find((each) =>
    reply.code === undefined ? each === implied && each.confirmed : each.code === reply.code,
  );
  return prompt ? { kind: 'answer', prompt, choice: reply.choice } : { kind: 'ask-again', prompts, consumed: true };
}
