import { randomBytes } from 'node:crypto';

export const ITEM = { text: 1, image: 2, voice: 3, file: 4, video: 5, toolStart: 11, toolResult: 12 } as const;

export interface MediaItem {
  media?: { encrypt_query_param?: string; aes_key?: string; encrypt_type?: number };
  mid_size?: number;
  video_size?: number;
  file_name?: string;
  len?: string;
}

export interface OutboundItem {
  type?: number;
  text_item?: { text?: string };
  image_item?: MediaItem;
  file_item?: MediaItem;
  video_item?: MediaItem;
}

/** The fields of all requests together, as the client claims them. */
export interface RequestBody {
  base_info?: { channel_version?: string; bot_agent?: string };
  local_token_list?: string[];
  bot_spam_business_data?: string;
  get_updates_buf?: string;
  msg?: {
    from_user_id?: string;
    to_user_id?: string;
    client_id?: string;
    message_type?: number;
    message_state?: number;
    context_token?: string;
    item_list?: OutboundItem[];
  };
  ilink_user_id?: string;
  context_token?: string;
  typing_ticket?: string;
  status?: number;
  filekey?: string;
  media_type?: number;
  to_user_id?: string;
  rawsize?: number;
  rawfilemd5?: string;
  filesize?: number;
  aeskey?: string;
}

/** Undefined stands for a body of zero bytes. */
export type Reply = Record<string, unknown> | undefined;

export const INVALID_ARGUMENTS = Object.freeze({ ret: -2, errmsg: 'invalid arguments' });

export const randomHex = (bytes: number) => randomBytes(bytes).toString('hex');

/** Makes `JSON.stringify` write a 64-bit id as a bare number with all its digits. */
export const bareNumber = (digits: string) => (JSON as unknown as { rawJSON(text: string): unknown }).rawJSON(digits);
