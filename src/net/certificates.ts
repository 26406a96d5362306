import { once } from 'node:events';
import { createSecureContext, type SecureContext } from 'node:tls';
import { Worker } from 'node:worker_threads';

/** Trusts Node's authorities and the system's. Reading the system's store blocks, so a worker does it. */
export async function loadSystemTrust(): Promise<SecureContext> {
  const worker = new Worker(new URL('./certificates.worker.ts', import.meta.url));
  const [ca] = (await once(worker, 'message')) as [string[]];
  return createSecureContext({ ca });
}
