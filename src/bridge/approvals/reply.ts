import type { ApprovalChoice } from './approval.ts';
import { phrases } from './phrases.ts';

const WORDS: Record<ApprovalChoice, string[]> = {
  once: ['允许', '同意', '好', '好的', '可以', '行', 'y', 'yes', 'ok', 'okay'],
  session: ['总是允许', '本会话允许', '始终允许', 'always'],
  deny: ['拒绝', '不', '不行', '不要', '不允许', '不同意', '不可以', 'n', 'no'],
};

/** The words that can hardly mean anything but a prompt. */
const FORMAL = ['允许', '拒绝', '不允许', ...WORDS.session];

const TITLE = new RegExp(`(?:${phrases.zh.heading}|${phrases.en.heading})\\** #(\\d{3})`);

export interface ApprovalReply {
  choice: ApprovalChoice;
  /** The number of the prompt that it means. */
  code?: string;
  /** It could as well answer any other question. */
  casual: boolean;
}

/** Only a whole reply counts. A transcript's full stop and copied brackets are ignored; a question mark is not. */
export function readApprovalReply(text: string): ApprovalReply | undefined {
  if (text.length > 40) return undefined;
  const typed = text.normalize('NFKC').trim().toLowerCase();
  const [, word = '', code] = /^[「"“]?(\p{L}+)[\s,]*(?:#?(\d{2,}))?[\s.。!~」"”]*$/u.exec(typed) ?? [];
  const choice = (['once', 'session', 'deny'] as const).find((each) => WORDS[each].includes(word));
  return choice && { choice, code, casual: code === undefined && !FORMAL.includes(word) };
}

/**
 * The number of the prompt that a reply is about, when none is open. `said` is what our sessions have sent, oldest
 * first. "ok 200" may well answer the agent, and a bare "no" may take back a step that is running.
 */
export function closedPromptMeant(
  reply: ApprovalReply,
  quoted: string | undefined,
  said: string[],
): string | undefined {
  const codeIn = (text = ''): string | undefined => TITLE.exec(text)?.[1];
  if (reply.code !== undefined) return said.some((text) => codeIn(text) === reply.code) ? reply.code : undefined;
  if (quoted !== undefined) return codeIn(quoted);
  return reply.casual && reply.choice === 'deny' ? undefined : codeIn(said.at(-1));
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
  /** Another session has spoken since, and may have asked something of its own. */
  overtaken: boolean;
  paused: boolean;
}

export interface Answer {
  /** Empty for a picture, a file, or voice without a transcript. */
  text: string;
  writtenAt: number;
  /** The session that the message would go to. */
  sessionId: string | undefined;
  /** The text that it quotes, if it quotes any. */
  quoted: string | undefined;
}

export type ApprovalReading<Prompt> =
  | { kind: 'answer'; prompt: Prompt; choice: ApprovalChoice }
  /** Other words for a waiting session: the step is denied, and the message goes on to the agent. */
  | { kind: 'guidance'; prompt: Prompt }
  /** `consumed` when the message was only a yes or no that cannot count; `notOpen` is a number that it gave in vain. */
  | { kind: 'ask-again'; prompts: Prompt[]; consumed: boolean; notOpen?: string }
  | { kind: 'unrelated' };

/** A paused prompt takes no answer, and is put again whatever this returns. */
export function readAnswer<Prompt extends PromptState>(prompts: Prompt[], answer: Answer): ApprovalReading<Prompt> {
  const { text, sessionId, quoted, writtenAt } = answer;
  const reply = readApprovalReply(text);
  if (!reply) {
    // Denying is safe, so words count even if they crossed the prompt on its way.
    const waiting = prompts.find((prompt) => prompt.sessionId === sessionId && !prompt.paused);
    if (!waiting) return { kind: 'unrelated' };
    return text ? { kind: 'guidance', prompt: waiting } : { kind: 'ask-again', prompts: [waiting], consumed: false };
  }

  const code = reply.code ?? /#(\d{3})\b/.exec(quoted ?? '')?.[1];
  const speaksPast = (prompt: Prompt): boolean =>
    prompt.sessionId !== sessionId && (prompt.overtaken || quoted !== undefined);
  if (code === undefined && reply.casual && prompts.every(speaksPast)) return { kind: 'unrelated' };

  const seen = prompts.filter(({ shownAt }) => shownAt !== undefined && shownAt <= writtenAt);
  const isImplied = ({ confirmed, ambiguous }: Prompt): boolean =>
    seen.length === 1 && confirmed && !ambiguous && quoted === undefined;
  const prompt = seen.find((each) => !each.paused && (code === undefined ? isImplied(each) : each.code === code));
  if (prompt) return { kind: 'answer', prompt, choice: reply.choice };
  const notOpen = prompts.some((each) => each.code === code) ? undefined : code;
  return { kind: 'ask-again', prompts, consumed: true, notOpen };
}
