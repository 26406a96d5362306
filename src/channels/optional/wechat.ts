/** How a WeChat client numbers the kinds of message. The large ones are a subtype times 2^32, plus `app`. */
export const WECHAT_TYPES = {
  text: 1,
  otherText: 2,
  image: 3,
  voice: 34,
  sticker: 47,
  app: 49,
  system: 10000,
  file: 25769803825,
  bundle: 81604378673,
  quote: 244813135921,
  pat: 266287972401,
  waitingFile: 317827579953,
} as const;

export const isChatroom = (id: string): boolean => id.endsWith('@chatroom');
