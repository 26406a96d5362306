import { createCipheriv } from 'node:crypto';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createJimp } from '@jimp/core';
import jpeg from '@jimp/js-jpeg';
import png from '@jimp/js-png';
import { expect, test, vi } from 'vitest';
import { systemClock } from '../../src/base/clock.ts';
import { loadPicture, MAX_PICTURE_BYTES, pictureAllowance, smallCopyOf } from '../../src/models/pictures.ts';
import { PictureShrinker } from '../../src/tools/media/shrink.ts';
import { tempFolder } from '../support/basics.ts';

vi.setConfig({ testTimeout: 60_000 });
const Jimp = createJimp({ formats: [jpeg, png] });
/** An EXIF segment that says: turn it a quarter clockwise, as a phone that is held upright writes. */
const UPRIGHT = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');

/** It does not compress. */
function noise(width: number, height: number, alpha = 255) {
  const data = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(
    Buffer.alloc(width * height * 4),
  );
  for (let at = 3; at < data.length; at += 4) data[at] = alpha;
  return Jimp.fromBitmap({ width, height, data });
}

function saved(bytes: Buffer) {
  const path = join(tempFolder(), 'photo.jpg');
  writeFileSync(path, bytes);
  return path;
}

const shrink = (path: string, count = 1) =>
  new PictureShrinker(systemClock).shrink(path, count, new AbortController().signal);
const shown = async (path: string) => Buffer.from((await loadPicture(path))!.base64, 'base64');

test('a large photo is shown upright and small, and the original is kept', async () => {
  const plain = await noise(2400, 1600).getBuffer('image/jpeg', { quality: 95 });
  const photo = Buffer.concat([plain.subarray(0, 2), UPRIGHT, plain.subarray(2)]);
  const path = saved(photo);
  expect(await loadPicture(path)).toBeUndefined();
  await shrink(path);
  expect(await Jimp.fromBuffer(await shown(path))).toMatchObject({ bitmap: { width: 1448, height: 2172 } });
  expect(readFileSync(path).equals(photo)).toBe(true);
});

test('each of nine pictures is made to fit its share, and one alone is left as it is', async () => {
  const path = saved(await noise(1100, 1000).getBuffer('image/jpeg', { quality: 90 }));
  await shrink(path);
  expect(readdirSync(dirname(path))).toEqual(['photo.jpg']);
  expect((await shown(path)).length).toBeGreaterThan(pictureAllowance(9));
  await shrink(path, 9);
  expect((await shown(path)).length).toBeLessThanOrEqual(pictureAllowance(9));
});

test('what is transparent turns white, and a link in the place of the copy is not followed', async () => {
  const path = saved(await noise(600, 600, 0).getBuffer('image/png'));
  const other = saved(Buffer.from('other'));
  symlinkSync(other, smallCopyOf(path));
  await shrink(path, 9);
  expect((await Jimp.fromBuffer(await shown(path))).getPixelColor(300, 300)).toBe(0xffffffff);
  expect(readFileSync(other, 'utf8')).toBe('other');
});

test('a picture that claims too many pixels is refused from its header', async () => {
  const small = await noise(8, 8).getBuffer('image/jpeg');
  const size = small.indexOf(Buffer.from('ffc0', 'hex')) + 5;
  small.fill(0xf0, size, size + 4);
  await expect(shrink(saved(Buffer.concat([small, Buffer.alloc(MAX_PICTURE_BYTES)])))).rejects.toThrow(/resolution/i);
});
