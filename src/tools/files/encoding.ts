import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv, { type Encoding } from 'iconv-lite';

/** Detection takes 0.2 ms a kilobyte or more, and is no surer after this many bytes. */
const SAMPLE_BYTES = 2048;
/** With only a few Chinese characters to go by, other encodings would beat GBK by chance, so they must be certain. */
const EXPECTED = new Set(['UTF-8', 'GB18030']);
const CERTAIN = 100;
const BOM = '\uFEFF';
/** A byte order mark outranks detection, which can take one order for the other. */
const MARKED: Record<string, Encoding> = { fffe: 'utf-16le', feff: 'utf-16be' };

export interface DecodedText {
  /** Without its byte order mark; line endings as they are. */
  text: string;
  encoding: Encoding;
  bom: boolean;
}

export function decodeText(bytes: Buffer): DecodedText {
  const encoding = isUtf8(bytes) ? 'UTF-8' : likelyEncoding(bytes);
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  const bom = text.startsWith(BOM);
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

function likelyEncoding(bytes: Buffer): Encoding {
  const marked = MARKED[bytes.toString('hex', 0, 2)];
  if (marked) return marked;
  const match = analyse(sampleOf(bytes)).find(({ name, confidence }) => EXPECTED.has(name) || confidence === CERTAIN);
  return (match?.name ?? 'UTF-8') as Encoding;
}

function encodeText({ text, encoding, bom }: DecodedText): Buffer {
  return iconv.encode(bom ? BOM + text : text, encoding, { addBOM: false });
}

/** The bytes that replace `original`. Throws rather than damage what is there or what is new. */
export function rewriteText(original: Buffer, change: (text: string) => string): Buffer {
  const decoded = decodeText(original);
  const { encoding } = decoded;
  if (isBinary(decoded) || !encodeText(decoded).equals(original)) {
    throw new Error(`The file is not clean ${encoding} text, so an edit would damage it.`);
  }
  const text = change(decoded.text);
  const bytes = encodeText({ ...decoded, text });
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
