import { describeError } from '../../base/errors.ts';
import type { MediaService } from '../../tools/media/services.ts';
import type { ToolContext } from '../../tools/tool.ts';
import type { FeatureParts } from '../parts.ts';

/** Runs a job on a picture or speech model. A guest is not told of the owner's provider or account. */
export async function withMediaService<T>(
  { bridge, models, http }: FeatureParts,
  ref: string,
  { signal, confined }: Pick<ToolContext, 'signal' | 'confined'>,
  job: (service: MediaService) => Promise<T>,
): Promise<T> {
  try {
    return await job({ http, clock: bridge.clock, endpoint: await models.endpoint(ref), signal });
  } catch (error) {
    signal.throwIfAborted();
    bridge.log.warn(`${ref} failed: ${describeError(error)}`);
    throw confined ? new Error('The service failed.') : error;
  }
}
