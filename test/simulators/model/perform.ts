import type { ServerResponse } from 'node:http';
import { sleep, type Clock } from '../../../src/base/clock.ts';
import type { Exchange } from '../loopback.ts';
import type { Dialect, ModelRequest } from './request.ts';
import type { Answer, HttpError, StepParts } from './step.ts';

export function sendJson(response: ServerResponse, value: object) {
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

export function sendError(response: ServerResponse, dialect: Dialect, error: HttpError) {
  const body = error.body ?? JSON.stringify(dialect.error({ message: `Scripted error ${error.status}`, ...error }));
  response.writeHead(error.status, { 'content-type': 'application/json', ...error.headers }).end(body);
}

interface Performance {
  step: StepParts;
  answer: Answer;
  request: ModelRequest;
  dialect: Dialect;
  clock: Clock;
}

/** Plays one step onto the connection. */
export async function perform({ response, hungUp }: Exchange, { step, answer, request, dialect, clock }: Performance) {
  const pause = (until: number | Promise<unknown>) => (typeof until === 'number' ? sleep(clock, until, hungUp) : until);
  if (step.wait !== undefined) await pause(step.wait);
  if (step.error) return sendError(response, dialect, step.error);
  if (step.stall && !answer.text && !answer.reasoning && answer.toolCalls.length === 0) return;

  const stream = (events: string) => request.stream && response.write(events);
  if (request.stream) response.writeHead(200, { 'content-type': 'text/event-stream' });
  stream(dialect.opening(answer));
  for (const chunk of step.chunks ?? [answer.text]) {
    if (typeof chunk !== 'string') await pause(chunk);
    else if (chunk) {
      stream(dialect.text(answer, chunk));
      if (step.paceMs) await pause(step.paceMs);
    }
    if (hungUp.aborted) return;
  }

  const isBroken = step.stall || step.reset || step.cut;
  if (!request.stream) {
    if (step.streamError) return sendError(response, dialect, { status: 500, message: step.streamError });
    if (!isBroken) return sendJson(response, dialect.whole(answer));
    response.writeHead(200, { 'content-type': 'application/json' });
  }
  const last = request.stream ? dialect.toolCalls(answer) : JSON.stringify(dialect.whole(answer)).slice(0, -10);
  // A bare RST could overtake the parts, so the connection is torn down once they are out.
  if (step.reset) response.write(last || ': reset\n\n', () => response.destroy());
  else if (step.stall) response.write(last);
  else if (step.cut) response.end(last);
  else
    response.end(last + (step.streamError ? dialect.streamError(step.streamError) : dialect.closing(answer, request)));
}
