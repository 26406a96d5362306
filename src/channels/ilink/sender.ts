import { SECOND_MS } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { HttpError } from '../../net/http-error.ts';
import type { OutboundContent, SendOutcome } from '../channel.ts';
import type { Credentials } from './accounts.ts';
import { UntrustedAddressError } from './addresses.ts';
import { BadReplyError, ERROR_CODES, type IlinkApi, isDeadToken, ServiceError } from './api.ts';
import { type Cdn, CdnError, prepareUpload, type Upload } from './cdn.ts';
import { asId, type Fields, FROM_BOT, ITEM_TYPES } from './wire.ts';

/** The service drops a longer text, with the same answer as when the allowance is used up. */
export const MAX_TEXT_CHARS = 4000;
const TIMEOUT_MS = 15 * SECOND_MS;
const FINISHED = 2;
/** Uploads number their kinds differently from items. */
const UPLOAD_TYPES = { image: 1, video: 2, file: 3 } as const;

type FileContent = Exclude<OutboundContent, { kind: 'text' }>;

/** One chat, as one account reaches it. */
export interface Conversation {
  account: Credentials;
  userId: string;
  contextToken?: string;
}

/** Makes one attempt at a message, and says what became of it. */
export class Sender {
  readonly #api: IlinkApi;
  readonly #cdn: Cdn;
  readonly #onDeadToken: (account: Credentials) => void;

  constructor(api: IlinkApi, cdn: Cdn, onDeadToken: (account: Credentials) => void) {
    this.#api = api;
    this.#cdn = cdn;
    this.#onDeadToken = onDeadToken;
  }

  async send(to: Conversation, content: OutboundContent, clientId: string, signal: AbortSignal): Promise<SendOutcome> {
    if (content.kind !== 'text') return this.#sendFile(to, content, clientId, signal);
    const { text } = content;
    if (text === '' || Array.from(text.slice(0, 2 * MAX_TEXT_CHARS + 1)).length > MAX_TEXT_CHARS) {
      return { outcome: 'rejected', cause: `A message must have 1 to ${MAX_TEXT_CHARS} characters` };
    }
    return this.#sendItem(to, { type: ITEM_TYPES.text, text_item: { text } }, clientId, signal);
  }

  async #sendFile(to: Conversation, content: FileContent, clientId: string, signal: AbortSignal): Promise<SendOutcome> {
    let upload: Upload;
    try {
      upload = await prepareUpload(content.path, signal);
    } catch (error) {
      return { outcome: signal.aborted ? 'unavailable' : 'rejected', cause: describeError(error) };
    }
    // The service takes a voice item and shows nothing.
    const kind = content.kind === 'voice' ? 'file' : content.kind;
    try {
      const slot = await this.#api.call(to.account, 'getuploadurl', uploadRequest(upload, kind, to.userId), {
        signal,
        timeoutMs: TIMEOUT_MS,
      });
      const reference = await this.#cdn.upload(upload, slot, signal);
      return await this.#sendItem(to, mediaItem(upload, kind, content.name, reference), clientId, signal);
    } catch (error) {
      const failure = this.#failure(to, error);
      // An upload shows nothing on the phone, however it ended.
      return failure.outcome === 'unknown' ? { ...failure, outcome: 'unavailable' } : failure;
    }
  }

  async #sendItem(to: Conversation, item: Fields, clientId: string, signal: AbortSignal): Promise<SendOutcome> {
    const msg = {
      from_user_id: '',
      to_user_id: to.userId,
      client_id: clientId,
      message_type: FROM_BOT,
      message_state: FINISHED,
      context_token: to.contextToken,
      item_list: [item],
    };
    try {
      const reply = await this.#api.call(to.account, 'sendmessage', { msg }, { signal, timeoutMs: TIMEOUT_MS });
      const messageId = asId(reply.message_id);
      return messageId ? { outcome: 'sent', messageId } : { outcome: 'unconfirmed' };
    } catch (error) {
      return this.#failure(to, error);
    }
  }

  #failure(to: Conversation, error: unknown): SendOutcome {
    if (isDeadToken(error)) this.#onDeadToken(to.account);
    return outcomeOf(error);
  }
}

function outcomeOf(error: unknown): SendOutcome {
  const cause = describeError(error);
  if (error instanceof ServiceError) {
    const malformed = error.code === ERROR_CODES.badRecipient || /invalid arguments/.test(cause);
    if (malformed) return { outcome: 'rejected', cause };
    if (error.code === ERROR_CODES.refused) return { outcome: 'refused' };
  }
  const fileTurnedDown = error instanceof CdnError && error.isAboutFile;
  if (fileTurnedDown || error instanceof UntrustedAddressError) return { outcome: 'rejected', cause };

  const mayHaveArrived =
    (error instanceof HttpError && error.mayHaveArrived) ||
    (error instanceof BadReplyError && (error.status < 300 || error.status >= 500));
  return { outcome: mayHaveArrived ? 'unknown' : 'unavailable', cause };
}

function uploadRequest(upload: Upload, kind: keyof typeof UPLOAD_TYPES, userId: string): Fields {
  return {
    filekey: upload.fileKey,
    media_type: UPLOAD_TYPES[kind],
    to_user_id: userId,
    rawsize: upload.bytes,
    rawfilemd5: upload.md5,
    filesize: upload.cipherBytes,
    no_need_thumb: true,
    aeskey: upload.key,
  };
}

function mediaItem(upload: Upload, kind: keyof typeof UPLOAD_TYPES, name: string, reference: string): Fields {
  // Base64 of the key's hex text: with that of its bytes, the phone shows a grey picture.
  const media = { encrypt_query_param: reference, aes_key: btoa(upload.key), encrypt_type: 1 };
  const details = {
    image: { mid_size: upload.cipherBytes },
    video: { video_size: upload.cipherBytes },
    file: { file_name: name, len: String(upload.bytes) },
  };
  return { type: ITEM_TYPES[kind], [`${kind}_item`]: { media, ...details[kind] } };
}
