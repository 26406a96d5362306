import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';

/** The one message that a worker posts. The worker ends with it, or when the signal aborts, whatever it is doing. */
export async function answerOf<Answer>(worker: Worker, signal?: AbortSignal): Promise<Answer> {
  try {
    const messages: unknown[] = await once(worker, 'message', { signal });
    return messages[0] as Answer;
  } finally {
    void worker.terminate();
  }
}
