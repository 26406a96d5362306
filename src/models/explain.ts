import type { Language } from '../base/language.ts';
import type { ModelError } from './errors.ts';
import { phrases } from './phrases.ts';

/** One plain sentence with the cause and the cure. */
export function explainModelError(error: ModelError, language: Language): string {
  return phrases[language][error.fault](error.ref, error.detail);
}
