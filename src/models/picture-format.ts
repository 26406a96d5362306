/** The formats that chats show and every vision API reads. */
const FORMATS = [
  { mimeType: 'image/jpeg', extension: 'jpg', start: /^ffd8ff/ },
  { mimeType: 'image/png', extension: 'png', start: /^89504e47/ },
  { mimeType: 'image/gif', extension: 'gif', start: /^47494638/ },
  { mimeType: 'image/webp', extension: 'webp', start: /^52494646.{8}57454250/ },
];

/** By its bytes: providers refuse a picture whose declared type is not its real one. */
export function pictureFormat(bytes: Buffer): { mimeType: string; extension: string } | undefined {
  const head = bytes.toString('hex', 0, 12);
  return FORMATS.find(({ start }) => start.test(head));
}
