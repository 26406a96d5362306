import type { Evidence, Message, Output, TurnRequest } from './evidence.ts';
import { messagesIn, paragraphsIn } from './marks.ts';

const COMMAND_REPLY = /^(Started a new session|Now in |No open project is|VS Code quit during \/)/;
const NAMED_EXPLANATION = /^(Work on .* broke off three times|I could not get )/;
const MODEL_EXPLANATION = /sim\/\w+.*(\/model|again|Set Up Model|address|\/new)|^The model gave no/;
const OTHER_EXPLANATION = /^(I could not handle this message|Work on "…")/m;

/** Reads the phones as their users would, and says what is missing, doubled or out of order. */
export function readAnswers(evidence: Evidence, stored: Message[]) {
  const sessions = sessionsOf(evidence.requests);
  const [twice, outOfOrder] = [[], []] as [string[], string[]];
  const covered = new Set<number>();
  const seen = new Map<number, Set<number>>();
  const files = new Set<number>();
  const latest = new Map<number | undefined, { answer: number; paragraph: number }>();

  for (const { chat, text, isFile, swallowed } of evidence.outputs) {
    const marks = paragraphsIn(text).filter(({ answer }) => evidence.messages[answer - 1]?.chat === chat);
    if (isFile && marks[0] && files.has(marks[0].answer)) twice.push(`the file of answer ${marks[0].answer}`);
    if (isFile && marks[0]) files.add(marks[0].answer);
    for (const { answer, paragraph, covers } of marks) {
      const paragraphs = seen.get(answer) ?? new Set();
      if (paragraphs.has(paragraph)) {
        // A file holds the whole answer, its start included.
        if (!isFile && !swallowed) twice.push(`paragraph ${paragraph} of answer ${answer}`);
        continue;
      }
      seen.set(answer, paragraphs.add(paragraph));
      for (const id of covers ?? []) {
        if (covered.has(id)) twice.push(`message ${id}, again in answer ${answer}`);
        covered.add(id);
      }
      if (swallowed) continue;
      const before = latest.get(sessions.get(answer));
      if (before && (answer - before.answer || paragraph - before.paragraph) < 0) {
        outOfOrder.push(`answer ${answer}.${paragraph} came after ${before.answer}.${before.paragraph}`);
      }
      latest.set(sessions.get(answer), { answer, paragraph });
    }
  }

  const unanswered = [...seen].flatMap(([answer, paragraphs]) =>
    paragraphs.size < Math.max(...paragraphs) ? [`answer ${answer} lacks a paragraph`] : [],
  );
  const requests = Map.groupBy(
    evidence.requests.flatMap((request) => request.pending.map((id) => ({ id, request }))),
    ({ id }) => id,
  );
  let explained = 0;
  for (const [chat, messages] of Map.groupBy(stored, (message) => message.chat)) {
    const outputs = evidence.outputs.filter((output) => output.chat === chat);
    const open = messages.filter(({ id, kind }) => kind === 'prompt' && !covered.has(id));
    const lastRequests = new Map(
      open.map(({ id }) => [id, endOfTurn(requests.get(id)?.map(({ request }) => request) ?? [], outputs)]),
    );
    const lost = unexplained(open, outputs, lastRequests);
    explained += open.length - lost.length;
    unanswered.push(...lost.map(({ id }) => `message ${id}`));
    const owed = messages.filter(({ kind }) => kind === 'command').length;
    const given = outputs.filter(({ text }) => COMMAND_REPLY.test(text)).length;
    if (given !== owed) (given < owed ? unanswered : twice).push(`${given} replies to ${owed} commands in ${chat}`);
  }
  return {
    unanswered,
    twice,
    outOfOrder,
    answered: covered.size,
    explained,
    sessions: new Set(sessions.values()).size,
  };
}

/** Messages that the model saw in one conversation are of one session. */
function sessionsOf(requests: TurnRequest[]) {
  const sessions = new Map<number, number>();
  for (const { history } of requests) {
    const session = history.map((id) => sessions.get(id)).find((known) => known !== undefined) ?? history[0]!;
    for (const id of history) sessions.set(id, session);
  }
  return sessions;
}

/** A message whose turn failed is still open in the next turn's requests, which are not its own. */
function endOfTurn(requests: TurnRequest[], outputs: Output[]) {
  const isExplained = ({ at, failed }: TurnRequest, index: number) =>
    failed &&
    outputs.some(
      (output) => output.at > at && output.at < (requests[index + 1]?.at ?? 0) && MODEL_EXPLANATION.test(output.text),
    );
  // The fallback after a failed request can itself time out in a leap of the clock.
  return requests.find(isExplained) ?? requests.slice(-2).findLast(({ failed }) => failed) ?? requests.at(-1);
}

/** An explanation that names no message stands for one turn, and a model's error only for a request that did fail. */
function unexplained(open: Message[], outputs: Output[], lastRequests: Map<number, TurnRequest | undefined>) {
  const named = new Set(outputs.flatMap(({ text }) => text.split('\n').filter(isNamedExplanation).flatMap(messagesIn)));
  const fileSwallowed = new Set<number>();
  let latestAnswer = 0;
  for (const { text, isFile, swallowed } of outputs) {
    latestAnswer = paragraphsIn(text).at(-1)?.answer ?? latestAnswer;
    if (isFile && swallowed) fileSwallowed.add(latestAnswer);
  }
  const unused = new Set(outputs.filter(({ text }) => MODEL_EXPLANATION.test(text) || OTHER_EXPLANATION.test(text)));
  const turns = Map.groupBy(
    open.filter(({ id }) => !named.has(id)),
    (message) => lastRequests.get(message.id) ?? message,
  );
  return [...turns].flatMap(([turn, messages]) => {
    if ('pending' in turn && fileSwallowed.has(turn.pending.at(-1)!)) return [];
    const modelFailed = 'failed' in turn && turn.failed;
    const explanation = unused
      .values()
      .find(({ at, text }) => at > turn.at && (modelFailed || OTHER_EXPLANATION.test(text)));
    return explanation && unused.delete(explanation) ? [] : messages;
  });
}

const isNamedExplanation = (line: string) => NAMED_EXPLANATION.test(line);
