import { pictureFormat } from '../../models/picture-format.ts';
import type { Media } from './temporary-file.ts';

/** Named after its real format, which decides how a chat shows it. Undefined when the bytes are no picture. */
export function asPicture(bytes: Buffer): Media | undefined {
  const format = pictureFormat(bytes);
  return format && { name: `picture.${format.extension}`, bytes };
}
