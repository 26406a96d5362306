export type ModelFault =
  | 'no-model'
  | 'unknown-provider'
  | 'no-key'
  | 'bad-key'
  | 'no-consent'
  | 'no-credit'
  | 'forbidden'
  | 'unknown-model'
  | 'wrong-address'
  | 'rate-limited'
  | 'server-error'
  | 'unreachable'
  | 'cut-off'
  | 'stalled'
  | 'too-long'
  | 'rejected';

/** Why a model gave no answer. `detail` is the service's own wording, with keys taken out. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly fault: ModelFault;
  /** `provider/model`, or the provider alone when no model was asked. */
  readonly ref: string;
  readonly detail: string;

  constructor(fault: ModelFault, ref: string, detail = '') {
    super([ref, fault, detail].filter(Boolean).join(': '));
    this.fault = fault;
    this.ref = ref;
    this.detail = detail;
  }
}

export function isTooLong(error: unknown): boolean {
  return error instanceof ModelError && error.fault === 'too-long';
}
