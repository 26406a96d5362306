import type { Sender } from '../../channels/channel.ts';
import { truncate } from '../../text/chunk.ts';

const MAX_NAME_CHARS = 32;

/** Names are chosen by their bearers, so none may hold the signs that set the fields apart. */
function field(label: string, name: string | undefined): string {
  const cleaned = truncate(
    (name ?? '')
      .slice(0, 200)
      .replace(/[\p{C}\p{Zl}\p{Zp}"'«»;<>]/gu, ' ')
      .trim(),
    MAX_NAME_CHARS,
  );
  return `${label}: ${cleaned ? `«${cleaned}»` : 'unknown'}`;
}

/** Who speaks, for the model. Only `role` comes from us. */
export function describeSpeaker(sender: Sender, isOwner: boolean): string {
  return [
    `role: ${isOwner ? 'owner' : sender.isBot ? 'bot' : 'member'}`,
    field('id', sender.unidentified ? undefined : sender.id),
    field('nickname', sender.nickname),
    field('group nickname', sender.groupNickname),
    field('remark', sender.remark),
  ].join('; ');
}

/** For people: the most familiar name in what `describeSpeaker` wrote. */
export function speakerName(description: string): string | undefined {
  const names = ['remark', 'group nickname', 'nickname', 'id'].map(
    (label) => new RegExp(`; ${label}: «([^»]+)»`).exec(description)?.[1],
  );
  return names.find(Boolean);
}
