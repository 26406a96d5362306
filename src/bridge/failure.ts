import { describeError } from '../base/errors.ts';
import { ModelError } from '../models/errors.ts';
import { explainModelError } from '../models/explain.ts';
import { redact } from '../text/redact.ts';
import { isAdmin } from './access.ts';
import type { Contact } from './contacts.ts';
import { phrases } from './phrases.ts';
import type { Records } from './records.ts';

/** An admin gets the cause and its cure. A guest gets neither, as they may name the owner's paths and services. */
export function explainFailure({ settings, access }: Records, contact: Contact, error: unknown): string {
  const language = settings.get('language');
  const say = phrases[language];
  if (!isAdmin(access.roleOfChat(contact))) return say.failedForGuest;
  return error instanceof ModelError ? explainModelError(error, language) : say.failed(redact(describeError(error)));
}
