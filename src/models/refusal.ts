import { redact } from '../text/redact.ts';
import { truncate } from '../text/chunk.ts';
import type { Endpoint } from './endpoint.ts';
import { ModelError, type ModelFault } from './errors.ts';
import { asObject, asText, parseObject } from './json.ts';

/** Enough for the service's reason, and short enough for a phone. */
const DETAIL_CHARS = 200;
/** The reason is at the start. The rest may be a whole web page, or the request repeated. */
const EXAMINED_CHARS = 2000;

// Services disagree on the status for these causes, so their wording decides.
const NO_CREDIT =
  /insufficient.?(quota|balance|credit|funds)|exceeded.(your.)?current.quota|credit balance|arrearage|余额不足|欠费/i;
const TOO_LONG =
  /context.?(length|window|size)|(prompt|input) (is )?too long|too many (input )?tokens|range of input length|token limit|exceeds? (the )?max\w* (length|number of tokens)|超长|长度超/i;
const UNKNOWN_MODEL =
  /model.{0,120}(not.?found|not.?exist)|(unknown|invalid|no such|not a valid) model|"model: |模型不存在/i;
const BAD_KEY = /(invalid|incorrect).{0,10}api.?key|api.?key.{0,10}(invalid|not valid)|authentication.?error/i;

/** Reads a service's "no". An error inside a stream has no status, unless it names one. */
export function refusal(source: Pick<Endpoint, 'ref' | 'key'>, status: number | undefined, body: string): ModelError {
  const text = (source.key ? body.replaceAll(source.key, '***') : body).slice(0, EXAMINED_CHARS);
  const json = parseObject(text);
  const error = asObject(json?.error ?? json);
  const namedStatus = typeof error.code === 'number' && error.code >= 400 && error.code < 600 ? error.code : 500;
  const fault = classify(status ?? namedStatus, text);
  const words = asText(error.message) || asText(json?.error) || text;
  const detail = redact([status, words].filter(Boolean).join(' ')).replaceAll(/\s+/g, ' ');
  return new ModelError(
    fault === 'bad-key' && !source.key ? 'no-key' : fault,
    source.ref,
    truncate(detail, DETAIL_CHARS),
  );
}

function classify(status: number, text: string): ModelFault {
  if (status === 401) return 'bad-key';
  if (status === 402 || NO_CREDIT.test(text)) return 'no-credit';
  if (status === 403) return 'forbidden';
  if (status === 429) return 'rate-limited';
  if (status === 413 || TOO_LONG.test(text)) return 'too-long';
  if (status === 408 || status >= 500) return 'server-error';
  if (BAD_KEY.test(text)) return 'bad-key';
  if (UNKNOWN_MODEL.test(text)) return 'unknown-model';
  return status < 400 || status === 404 || status === 405 ? 'wrong-address' : 'rejected';
}
