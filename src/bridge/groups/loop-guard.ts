import { MINUTE_MS, SECOND_MS } from '../../base/clock.ts';

/** Ends each message that we send to a group. It shows as nothing, and tells another bridge that no person wrote it. */
export const BOT_MARK = '\u2063';

/** Our footer, in case a chat service drops the mark. */
const FOOTER = /(?:^|\n)— \S[^\n]{0,200} · \d+ tokens\s*$/;

/** Receipts and error lines, as bridges on DSH Chat have agreed to word them. */
const CANNED = /^\s*（?(?:正在想|我这边处理出错了|没有想说的|处理出错了?|收到，我看一下)(\p{L})?/u;
const CLOSING =
  /回头见|回头聊|拜拜|再见|晚安|先这样|不聊了|不用回|别回了|下次聊|👋|\b(?:goodbye|bye|good night|see you)\b/i;

const MIN_GAP_MS = 6 * SECOND_MS;
const BURST_REPLIES = 10;
const BURST_WINDOW_MS = MINUTE_MS;
const MUTE_MS = MINUTE_MS;

/** A person's sentence may begin with the same words and run on: "正在想要不要换工作". */
export function isCanned(text: string, fromBot: boolean): boolean {
  const match = CANNED.exec(text);
  return match !== null && (fromBot || match[1] === undefined);
}

export const looksLikeBridge = (text: string): boolean => text.includes(BOT_MARK) || FOOTER.test(text.slice(-300));

/** One chat's dealings with other bots. */
export interface LoopState {
  /** Replies to bots since a person last spoke. */
  chain: number;
  mutedUntil: number;
  lastReplyAt: number;
  botRepliesAt: number[];
}

export const QUIET: LoopState = { chain: 0, mutedUntil: 0, lastReplyAt: -Infinity, botRepliesAt: [] };

export type Silence = 'closing phrase' | 'muted' | 'budget used' | 'not addressed' | 'too soon' | 'burst fuse';

export function heardPerson(state: LoopState): LoopState {
  return { ...state, chain: 0, mutedUntil: 0 };
}

/** A reply is charged as it is decided on, so that a quick burst cannot overdraw the budget. */
export function heardBot(
  state: LoopState,
  { text, addressed, maxChain, now }: { text: string; addressed: boolean; maxChain: number; now: number },
): { state: LoopState; silence?: Silence } {
  const budget = maxChain - state.chain;
  const recent = state.botRepliesAt.filter((at) => now - at < BURST_WINDOW_MS);
  if (CLOSING.test(text)) return { state, silence: 'closing phrase' };
  if (now < state.mutedUntil) return { state, silence: 'muted' };
  if (budget <= 0) return { state, silence: 'budget used' };
  // The last reply is kept for a bot that speaks to us.
  if (!addressed && budget <= Math.min(1, maxChain - 1)) return { state, silence: 'not addressed' };
  if (now - state.lastReplyAt < MIN_GAP_MS) return { state, silence: 'too soon' };
  if (recent.length >= BURST_REPLIES) return { state: { ...state, mutedUntil: now + MUTE_MS }, silence: 'burst fuse' };
  return { state: { ...state, chain: state.chain + 1, botRepliesAt: [...recent, now] } };
}
