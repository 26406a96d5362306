import { ModelError } from './errors.ts';
import type { Prompt } from './prompt.ts';

export type Recovery = 'add-reasoning-content' | 'leave-out-pictures' | 'leave-out-sampling';

/** Some refusals are about the stored history, and would fail every later turn unless it is sent differently. */
export function recoveryFor(error: unknown, { messages, sampling }: Prompt): Recovery | undefined {
  if (!(error instanceof ModelError)) return undefined;
  if (error.fault === 'rejected' && error.detail.includes('reasoning_content')) return 'add-reasoning-content';
  // Reasoning models take no temperature, and some no max_tokens.
  if (error.fault === 'rejected' && Object.keys(sampling ?? {}).length > 0) return 'leave-out-sampling';
  // A damaged picture, or a model wrongly taken to have vision. OpenRouter answers the latter with a 404.
  const showedPictures = messages.some((message) => message.role === 'user' && message.pictures.length > 0);
  const mayBeThePictures = ['rejected', 'too-long', 'wrong-address'].includes(error.fault);
  return showedPictures && mayBeThePictures ? 'leave-out-pictures' : undefined;
}
