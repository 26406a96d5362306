export type HttpFailure = 'network' | 'timeout' | 'aborted' | 'too-large';

const WORDING: Record<HttpFailure, string> = {
  network: 'failed',
  timeout: 'timed out',
  aborted: 'was cancelled',
  'too-large': 'got a reply that is too large',
};

/** No complete reply came; an HTTP status is never an error. It names only the host, since paths can hold keys. */
export class HttpError extends Error {
  override readonly name = 'HttpError';
  readonly failure: HttpFailure;
  /** False when not a byte of the request left, so that repeating it is safe. */
  readonly mayHaveArrived: boolean;

  constructor(host: string, failure: HttpFailure, mayHaveArrived: boolean, cause?: unknown) {
    super(`The request to ${host} ${WORDING[failure]}`, { cause });
    this.failure = failure;
    this.mayHaveArrived = mayHaveArrived;
  }
}
