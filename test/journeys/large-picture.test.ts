import { randomBytes } from 'node:crypto';
import { createJimp } from '@jimp/core';
import png from '@jimp/js-png';
import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

test('a picture that is too large for a model is shown as a small copy', { timeout: 60_000 }, async () => {
  const { phone, model } = await startWorld({ settings: { model: 'sim/vision' }, speed: 1 });
  const bitmap = { width: 1000, height: 1000, data: randomBytes(4_000_000) };
  phone.sendImage(
    await createJimp({ formats: [png] })
      .fromBitmap(bitmap)
      .getBuffer('image/png'),
  );
  phone.send('what is this?');
  await phone.sees(undefined, { timeoutMs: 50_000 });
  expect(model.requests[0]?.raw.match(/data:image\/\w+/g)).toEqual(['data:image/jpeg']);
});
