import type { Records } from './records.ts';

export interface Exchange {
  at: number;
  asked: string;
  answer: string;
}

/** The last turns of a session, oldest first, without the steps in between. */
export async function lastExchanges({ transcripts }: Records, sessionId: string, count: number): Promise<Exchange[]> {
  const exchanges: Exchange[] = [];
  for await (const { entry } of transcripts.backwards(sessionId)) {
    const isAnswer = entry.type === 'assistant' && entry.toolCalls.length === 0;
    if (!isAnswer && entry.type !== 'user') continue;
    let exchange = exchanges.at(-1);
    if (isAnswer || !exchange) {
      if (exchanges.length === count) break;
      exchanges.push((exchange = { at: entry.at, asked: '', answer: isAnswer ? entry.text : '' }));
    }
    if (entry.type !== 'user') continue;
    exchange.at = entry.at;
    exchange.asked = [entry.text, exchange.asked].filter(Boolean).join('\n');
  }
  return exchanges.reverse();
}
