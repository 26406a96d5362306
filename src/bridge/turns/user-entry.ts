import { rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { MINUTE_MS } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import { type Attachment, AttachmentTooLargeError } from '../../channels/channel.ts';
import type { StoredFile, UserEntry } from '../../store/transcript.ts';
import { PictureShrinker } from '../../tools/media/shrink.ts';
import type { TurnScope } from '../feature.ts';
import type { InboxItem } from '../inbox/inbox.ts';
import { joinBlocks } from '../outbox/plan.ts';
import type { Records } from '../records.ts';
import { attachmentName, attachmentsFolderOf } from './chat-files.ts';
import { phrases } from './phrases.ts';

const SHARED_LIFE_MS = 15 * MINUTE_MS;
const SHARED_LOOKBACK_MESSAGES = 30;
const MAX_SHARED = 4;

const UNKNOWN_QUOTE = '(an earlier message, whose content is no longer known)';

/** Models that turn media into words. Each gives undefined when it is not set up, or not needed. */
export interface Senses {
  describePicture(path: string, signal: AbortSignal, chatModel: string | undefined): Promise<string | undefined>;
  transcribe(path: string, signal: AbortSignal): Promise<string | undefined>;
}

type Received = { file: StoredFile } | { spoken: string } | { problem: string };

/** Turns a message into what the model reads: its words, its quote, its files on disk and the features' context. */
export class MessageReader {
  readonly #records: Records;
  readonly #senses: Senses;
  readonly #shrinker: PictureShrinker;

  constructor(records: Records, senses: Senses) {
    this.#records = records;
    this.#senses = senses;
    this.#shrinker = new PictureShrinker(records.clock);
  }

  async read(scope: TurnScope, item: InboxItem, signal: AbortSignal): Promise<UserEntry> {
    const { quotes, features, access } = this.#records;
    const { message } = item;
    const quoted = message.quote && quotes.resolve(item.contactId, message.quote);
    const attachments = [
      ...message.attachments,
      ...(quoted?.attachment ? [quoted.attachment] : this.#sharedBefore(scope, item)),
    ];
    const received = await Promise.all(
      attachments.map((attachment, index) => this.#receive(scope, attachment, `${item.id}-${index + 1}`, signal)),
    );
    signal.throwIfAborted();

    const own = received.slice(0, message.attachments.length);
    const text = joinBlocks(message.text, ...spokenIn(own));
    const files = received.flatMap((each) => ('file' in each ? [each.file] : []));
    const problems = received.flatMap((each) => ('problem' in each ? [each.problem] : []));

    const context = await features.collect((feature) => feature.context?.(scope, item, text));
    const quote = quoted
      ? joinBlocks(quoted.text, ...spokenIn(received.slice(own.length)))
      : message.quote && UNKNOWN_QUOTE;
    return {
      type: 'user',
      at: message.createdAt,
      inboxId: item.id,
      text,
      speaker: access.speakerOf(scope.contact, message.sender),
      quote: quote || undefined,
      files: files.length > 0 ? files : undefined,
      problems: problems.length > 0 ? problems : undefined,
      context:
        joinBlocks(
          item === scope.items[0] && scope.session.news,
          ...context,
          ...problems.map((problem) => `The user was told: ${problem}`),
        ) || undefined,
    };
  }

  /** In a group, a picture or file calls nobody; it goes with the next message that does. */
  #sharedBefore({ contact, items }: TurnScope, item: InboxItem): Attachment[] {
    if (!contact.isGroup || item !== items[0]) return [];
    const before = this.#records.quotes.leadingUpTo(contact.id, item.message, SHARED_LOOKBACK_MESSAGES);
    const fresh = before.filter(({ at }) => item.message.createdAt - at < SHARED_LIFE_MS);
    return fresh
      .flatMap(({ attachment }) => (attachment && attachment.kind !== 'voice' ? [attachment] : []))
      .slice(-MAX_SHARED);
  }

  async #receive(scope: TurnScope, attachment: Attachment, prefix: string, signal: AbortSignal): Promise<Received> {
    const { channels, settings, log } = this.#records;
    const say = phrases[settings.get('language')];
    const { kind } = attachment;
    const name = attachment.name ?? say.kinds[kind];
    try {
      const path = join(await attachmentsFolderOf(scope), attachmentName(prefix, attachment));
      // A crash may have left part of it.
      await rm(path, { force: true });
      await channels.get(scope.contact.channel).download(attachment, path, signal);
      const shownAs = scope.confined ? relative(scope.folder, path) : undefined;
      if (kind !== 'voice')
        return { file: { kind, path, shownAs, description: await this.#describe(scope, kind, path, signal) } };
      const spoken = await this.#senses.transcribe(path, signal);
      return spoken ? { spoken } : { problem: say.noTranscript };
    } catch (error) {
      log.warn(`Attachment ${prefix} was not received: ${describeError(error)}`);
      const tooLarge = error instanceof AttachmentTooLargeError;
      return {
        problem: tooLarge
          ? say.tooLarge(name)
          : say.notReceived(name, scope.confined ? undefined : describeError(error)),
      };
    }
  }

  async #describe(
    scope: TurnScope,
    kind: StoredFile['kind'],
    path: string,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    if (kind !== 'image') return undefined;
    const pictures = scope.items.flatMap(({ message }) => message.attachments).filter((each) => each.kind === 'image');
    await this.#shrinker.shrink(path, pictures.length || 1, signal).catch((error: unknown) => {
      this.#records.log.warn(`A picture goes on without a small copy: ${describeError(error)}`);
    });
    try {
      return await this.#senses.describePicture(
        path,
        signal,
        this.#records.chatSettings.override(scope.contact.id, 'model'),
      );
    } catch (error) {
      this.#records.log.warn(`A picture goes on without a description: ${describeError(error)}`);
      return undefined;
    }
  }
}

function spokenIn(received: Received[]): string[] {
  return received.flatMap((each) => ('spoken' in each ? [each.spoken] : []));
}
