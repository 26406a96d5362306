/** The message with its chain of causes, which is where network errors keep the useful part. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const message = error.message || (errorCode(error) ?? error.name);
  return error.cause === undefined ? message : `${message}: ${describeError(error.cause)}`;
}

/** Node's code for a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
