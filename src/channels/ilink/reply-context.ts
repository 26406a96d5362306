/** What a reply needs from the message it answers. The bridge stores it with the message, so it outlives a restart. */
export interface ReplyContext {
  botId: string;
  contextToken: string;
}

export function packReplyContext({ botId, contextToken }: ReplyContext): string {
  return new URLSearchParams({ botId, contextToken }).toString();
}

export function unpackReplyContext(packed = ''): Partial<ReplyContext> {
  return Object.fromEntries(new URLSearchParams(packed));
}
