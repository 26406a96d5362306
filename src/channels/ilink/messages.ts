import type { Attachment, InboundMessage, Quote } from '../channel.ts';
import { packReplyContext } from './reply-context.ts';
import { asFields, asId, asInteger, asList, asText, type Fields, FROM_BOT, ITEM_TYPES } from './wire.ts';

const MEDIA_KINDS = ['image', 'voice', 'file', 'video'] as const;

/** Where a file lies on the CDN. An `Attachment` carries it as JSON. */
export interface MediaLocator {
  url?: string;
  param?: string;
  /** In hex. A picture without one is not encrypted. */
  key?: string;
}

type Content = Pick<Quote, 'text' | 'attachment'>;

/** Never throws, since the service hands out a message only once. Gives nothing for what no user wrote. */
export function parseMessage(raw: unknown, botId: string, now: number): InboundMessage | undefined {
  const envelope = asFields(raw) ?? {};
  const senderId = asText(envelope.from_user_id);
  if (senderId === undefined || envelope.message_type === FROM_BOT) return undefined;

  const items = asList(envelope.item_list).map((item) => asFields(item) ?? {});
  const contents = items.map(parseContent);
  const groupId = asText(envelope.group_id) ?? asId(envelope.group_id);
  const contextToken = asText(envelope.context_token);
  return {
    id: asId(envelope.message_id),
    chatId: groupId ?? senderId,
    isGroup: groupId !== undefined,
    sender: { id: senderId },
    createdAt: asInteger(envelope.create_time_ms) || asInteger(items[0]?.create_time_ms) || now,
    text: contents.flatMap((content) => content?.text ?? []).join('\n'),
    quote: items.map((item) => parseQuote(asFields(item.ref_msg))).find(Boolean),
    attachments: contents.flatMap((content) => content?.attachment ?? []),
    unreadable: items.length === 0 || contents.includes(undefined) || undefined,
    replyContext: contextToken && packReplyContext({ botId, contextToken }),
  };
}

/** Gives nothing for an item that cannot be read. */
function parseContent(item: Fields): Content | undefined {
  if (item.type === ITEM_TYPES.text) return { text: asText(asFields(item.text_item)?.text) };
  const kind = MEDIA_KINDS.find((candidate) => ITEM_TYPES[candidate] === item.type);
  const body = kind && asFields(item[`${kind}_item`]);
  if (!kind || !body) return undefined;

  const transcript = kind === 'voice' ? asText(body.text) : undefined;
  if (transcript) return { text: transcript };
  const attachment = parseAttachment(kind, body);
  return attachment && { attachment };
}

function parseAttachment(kind: Attachment['kind'], body: Fields): Attachment | undefined {
  const media = asFields(body.media) ?? {};
  const locator: MediaLocator = {
    url: asText(media.full_url),
    param: asText(media.encrypt_query_param),
    key: asText(body.aeskey) ?? keyAsHex(asText(media.aes_key)),
  };
  if (!locator.url && !locator.param) return undefined;
  return { kind, name: asText(body.file_name), bytes: asInteger(body.len), locator: JSON.stringify(locator) };
}

/** The base64 holds either the 16 bytes of the key or their hex text. */
function keyAsHex(base64: string | undefined): string | undefined {
  if (base64 === undefined) return undefined;
  const bytes = Buffer.from(base64, 'base64');
  return bytes.toString(bytes.length === 16 ? 'hex' : 'latin1');
}

function parseQuote(reference: Fields | undefined): Quote | undefined {
  if (!reference || Object.keys(reference).length === 0) return undefined;
  const item = asFields(reference.message_item) ?? {};
  const content = parseContent(item);
  const messageId = asId(reference.svr_id) ?? asId(item.msg_id);
  return {
    messageId,
    createdAt: asInteger(item.create_time_ms) || undefined,
    // The title is only a summary, so it must not stand in for a message that can be looked up.
    text: content?.text ?? (messageId ? undefined : asText(reference.title)),
    attachment: content?.attachment,
    selection: parseSelection(asFields(reference.partial_text) ?? {}),
  };
}

function parseSelection(partial: Fields): Quote['selection'] {
  const [start, end, md5] = [partial.start, partial.end, partial.quotemd5].map(asText);
  if (!start || !end || !md5) return undefined;
  return {
    start,
    end,
    md5,
    startIndex: asInteger(partial.startindex) ?? 0,
    endIndex: asInteger(partial.endindex) ?? 0,
  };
}
