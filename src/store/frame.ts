import { crc32 } from 'node:zlib';

/**
 * A snapshot is one frame and a journal is a run of them. The header is the same in every format, so that any version
 * can tell newer data from damage: mark, format, payload length, payload checksum, header checksum, four bytes each.
 */
export interface Frame {
  format: number;
  payload: Buffer;
  end: number;
}

/** Starts with a byte that UTF-8 never holds, so no text in a journal can pass for a frame. */
const MARK = Buffer.from([0xff, 0x57, 0x42, 0x53]);
const FORMAT_AT = 4;
const LENGTH_AT = 8;
const PAYLOAD_SUM_AT = 12;
const HEADER_SUM_AT = 16;
const HEADER_BYTES = 20;

export function frameHeader(format: number, payload: Uint8Array): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  MARK.copy(header);
  header.writeUInt32LE(format, FORMAT_AT);
  header.writeUInt32LE(payload.length, LENGTH_AT);
  header.writeUInt32LE(crc32(payload), PAYLOAD_SUM_AT);
  header.writeUInt32LE(crc32(header.subarray(0, HEADER_SUM_AT)), HEADER_SUM_AT);
  return header;
}

/** The frame that starts at `start`, if it is whole. */
export function readFrame(bytes: Buffer, start: number): Frame | undefined {
  const header = bytes.subarray(start, start + HEADER_BYTES);
  if (header.length < HEADER_BYTES) return undefined;
  if (header.readUInt32LE(HEADER_SUM_AT) !== crc32(header.subarray(0, HEADER_SUM_AT))) return undefined;
  const end = start + HEADER_BYTES + header.readUInt32LE(LENGTH_AT);
  const payload = bytes.subarray(start + HEADER_BYTES, end);
  if (end > bytes.length || header.readUInt32LE(PAYLOAD_SUM_AT) !== crc32(payload)) return undefined;
  return { format: header.readUInt32LE(FORMAT_AT), payload, end };
}

/** Every whole frame, whether bytes between them were unreadable, and where the last one ends. */
export function readFrames(bytes: Buffer): { frames: Frame[]; hasGap: boolean; end: number } {
  const frames: Frame[] = [];
  let hasGap = false;
  let end = 0;
  for (let start = bytes.indexOf(MARK); start >= 0;) {
    const frame = readFrame(bytes, start);
    if (frame) {
      frames.push(frame);
      hasGap ||= start > end;
      end = frame.end;
    }
    start = bytes.indexOf(MARK, frame ? end : start + 1);
  }
  return { frames, hasGap, end };
}
