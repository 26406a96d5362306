import { readFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { createJimp } from '@jimp/core';
import jpeg from '@jimp/js-jpeg';
import png from '@jimp/js-png';
import { methods as resizing } from '@jimp/plugin-resize';

export interface ShrinkJob {
  path: string;
  maxBytes: number;
}

/** Holds a phone's 50 or 64 megapixel mode. Decoding takes some 10 bytes of memory for each pixel. */
const DECODE_LIMIT = { maxResolutionInMP: 70 };
/** 2048 by 1536: providers scale down to about this. As an area, it keeps a long screenshot legible. */
const MAX_PIXELS = 2048 * 1536;
/** Anthropic refuses a longer side. */
const MAX_SIDE_PIXELS = 8000;
const JPEG_QUALITY = 80;
const SCALE_STEP = 0.75;
const WHITE = 0xffffffff;

const { path, maxBytes } = workerData as ShrinkJob;
const Jimp = createJimp({ formats: [jpeg, png], plugins: [resizing] });
const picture = await Jimp.fromBuffer(await readFile(path), {
  'image/jpeg': { ...DECODE_LIMIT, maxMemoryUsageInMB: 1536 },
  'image/png': DECODE_LIMIT,
});
// JPEG has no transparency, and dark text on none would vanish into black.
picture.background = WHITE;
const { width, height } = picture;
const scale = Math.min(Math.sqrt(MAX_PIXELS / (width * height)), MAX_SIDE_PIXELS / Math.max(width, height));
if (scale < 1) picture.scale(scale);
const encode = (): Promise<Buffer> => picture.getBuffer('image/jpeg', { quality: JPEG_QUALITY });
let bytes = await encode();
while (bytes.length > maxBytes) {
  picture.scale(SCALE_STEP);
  bytes = await encode();
}
parentPort?.postMessage(bytes);
