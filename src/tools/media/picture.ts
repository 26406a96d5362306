import type { Media } from './temporary-file.ts';

const SIGNATURES = { png: /^89504e47/, jpg: /^ffd8ff/, gif: /^47494638/, webp: /^52494646.{8}57454250/ };

/** Named after its real format, which decides how a chat shows it. Undefined when the bytes are no picture. */
export function asPicture(bytes: Buffer): Media | undefined {
  const head = bytes.toString('hex', 0, 12);
  const [extension] = Object.entries(SIGNATURES).find(([, start]) => start.test(head)) ?? [];
  return extension === undefined ? undefined : { name: `picture.${extension}`, bytes };
}
