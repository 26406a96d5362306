import { MINUTE_MS } from '../base/clock.ts';
import { describeError } from '../base/errors.ts';
import { HttpError } from '../net/http-error.ts';
import type { Http, HttpRequest, HttpResponse } from '../net/http.ts';
import type { Endpoint } from './endpoint.ts';
import { ModelError } from './errors.ts';
import { parseObject, type JsonObject } from './json.ts';
import { refusal } from './refusal.ts';

/** Resolves with a successful response whose body is still to be read. */
export async function send(http: Http, endpoint: Endpoint, path: string, request: HttpRequest): Promise<HttpResponse> {
  const headers = { ...endpoint.headers, ...request.headers };
  const response = await http.request(endpoint.baseUrl + path, { ...request, headers });
  if (response.status >= 300) throw refusal(endpoint, response.status, await response.text());
  return response;
}

/** For calls that do not stream. Throws a `ModelError`, or the signal's reason. */
export async function callJson(
  http: Http,
  endpoint: Endpoint,
  path: string,
  request: HttpRequest,
): Promise<JsonObject> {
  try {
    const response = await send(http, endpoint, path, { timeoutMs: MINUTE_MS, ...request });
    return parseReply(endpoint, await response.text());
  } catch (error) {
    request.signal?.throwIfAborted();
    if (!(error instanceof HttpError)) throw error;
    throw new ModelError(error.failure === 'timeout' ? 'stalled' : 'unreachable', endpoint.ref, describeError(error));
  }
}

export function parseReply(endpoint: Endpoint, text: string): JsonObject {
  const reply = parseObject(text);
  if (!reply) throw new ModelError('wrong-address', endpoint.ref, 'the reply is not JSON');
  if (reply.error) throw refusal(endpoint, undefined, text);
  return reply;
}
