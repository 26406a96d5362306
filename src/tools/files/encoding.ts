import { setImmediate } from 'node:timers/promises';
import { analyse } from 'chardet';
import iconv, { type Encoding } from 'iconv-lite';

/** Detection takes 0.2 ms a kilobyte or more, and is no surer after this many bytes. */
const SAMPLE_BYTES = 2048;
/** With only a few Chinese characters to go by, other encodings would beat GBK by chance, so they must be certain. */
const EXPECTED = new Set(['UTF-8', 'GB18030']);
const CERTAIN = 100;
const BOM = '\uFEFF';

export interface DecodedText {
  /** Without its byte order mark; line endings as they are. */
  text: string;
  encoding: Encoding;
  bom: boolean;
}

export function decodeText(bytes: Buffer): DecodedText {
  const sample = sampleOf(bytes);
  // Most source files are all ASCII, and analysing their empty samples would be a third of a search.
  const match = (sample.length > 0 ? analyse(sample) : []).find(
    ({ name, confidence }) => EXPECTED.has(name) || (name !== 'ASCII' && confidence === CERTAIN),
  );
  const encoding = (match?.name ?? 'UTF-8') as Encoding;
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  const bom = text.startsWith(BOM);
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

function encodeText({ text, encoding, bom }: DecodedText): Buffer {
  return iconv.encode(bom ? BOM + text : text, encoding, { addBOM: false });
}

/** The bytes that replace `original`. Throws rather than damage what is there or what is new. */
export async function rewriteText(original: Buffer, change: (text: string) => string): Promise<Buffer> {
  const decoded = decodeText(original);
  const { encoding } = decoded;
  // Each pass over a large file takes a while, so other work gets a turn between them.
  await setImmediate();
  if (isBinary(decoded) || !encodeText(decoded).equals(original)) {
    throw new Error(`The file is not clean ${encoding} text, so an edit would damage it.`);
  }
  await setImmediate();
  const text = change(decoded.text);
  await setImmediate();
  const bytes = encodeText({ ...decoded, text });
  await setImmediate();
  if (iconv.decode(bytes, encoding) !== text) {
    throw new Error(`The file is in ${encoding}, which cannot hold some of the new characters.`);
  }
  return bytes;
}

export function isBinary({ text }: DecodedText): boolean {
  return text.includes('\0');
}

/** ASCII reads the same in every encoding, so the sample is spent on the rest. */
function sampleOf(bytes: Buffer): Buffer {
  let sample = '';
  for (const [run] of bytes.toString('latin1').matchAll(/[\x80-\xff]{1,2048}[^]?/g)) {
    sample += run;
    if (sample.length >= SAMPLE_BYTES) break;
  }
  return Buffer.from(sample, 'latin1');
}
