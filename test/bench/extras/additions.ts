import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { createJimp } from '@jimp/core';
import jpeg from '@jimp/js-jpeg';
import { encode } from 'silk-wasm';
import { timeTool } from '../features/tool-call.ts';
import { timed } from '../figures.ts';
import { until } from '../processes.ts';
import { ANSWER, PATIENCE } from '../stage.ts';
import { ROUNDS, type Scene } from './scene.ts';

const MCP_SERVER = join(import.meta.dirname, '../../tools/mcp-server.ts');
/** As noise, this is a JPEG over what a model takes. */
const PHOTO = { width: 2000, height: 1500 };

const VOICE = { seconds: 10, rate: 24_000 };

/** MCP servers and plugins. */
export async function measureToolSources({ stage, api, project, configure, row }: Scene) {
  const ready = (id: string) =>
    until(`${id} is ready`, async () =>
      (await api.plugins.list()).some((each) => each.id === id && each.state === 'ready'),
    );
  await api.projects.setMode(project, 'full-auto');

  await row('MCP server, cold: setting to ready', 1, () =>
    timed(async () => {
      await configure({ mcpServers: { calc: { command: process.execPath, args: [MCP_SERVER] } } });
      await ready('calc');
    }),
  );
  await row('MCP tool', ROUNDS, (a) =>
    timeTool(stage, [{ name: 'calc__add', args: { a, b: 10 } }, new RegExp(`^${a + 10}$`)]),
  );
  await row('plugin, cold: New Plugin to ready', 1, () =>
    timed(() => api.plugins.create('bench').then(() => ready('bench'))),
  );
  await row('plugin tool', ROUNDS, () => timeTool(stage, [{ name: 'bench_greet', args: { name: 'Li' } }, /Hello, Li/]));
}

/** Pictures and speech, with services that answer at once. */
export async function measureMedia({ stage, inputs, configure, row }: Scene) {
  const { phone, steps, turns } = stage;
  await configure({
    imageModel: 'sim/image',
    'speech.model': 'sim/speech',
    transcriptionModel: 'sim/transcription',
    model: 'sim/vision',
  });

  const toPhone = async (name: string, args: object, kind: string) => {
    steps.push({ toolCalls: [{ name, args }] });
    await stage.pause();
    phone.send(inputs.sentence());
    const { at } = await phone.sees((bubble) => bubble.kind === kind, PATIENCE);
    const ms = at - turns[0]!.finishedAt!;
    await stage.drain();
    return ms;
  };
  await row('generate_image to the phone', ROUNDS, () =>
    toPhone('generate_image', { prompt: inputs.sentence() }, 'image'),
  );
  await row('send_voice to the phone', ROUNDS, () => toPhone('send_voice', { text: inputs.sentence() }, 'file'));

  const voice = await encode(randomBytes(2 * VOICE.seconds * VOICE.rate), VOICE.rate);
  await row(`${VOICE.seconds} s of voice without text, to the model`, ROUNDS, async () => {
    await stage.pause();
    const { at } = phone.sendVoice(voice.data);
    await phone.sees(ANSWER, PATIENCE);
    if (!turns[0]!.lastUserText.includes(stage.model.media.transcript)) throw new Error('The model got no transcript.');
    return turns[0]!.at - at;
  });

  await row('a photo that must be shrunk, to the model', 1, async () => {
    const bitmap = { ...PHOTO, data: randomBytes(4 * PHOTO.width * PHOTO.height) };
    const photo = await createJimp({ formats: [jpeg] })
      .fromBitmap(bitmap)
      .getBuffer('image/jpeg');
    await stage.pause();
    const { at } = phone.sendImage(photo);
    phone.send(inputs.sentence());
    await phone.sees(ANSWER, PATIENCE);
    const { raw, bytes, at: shownAt } = turns[0]!;
    if (!raw.includes('data:image/jpeg') || bytes > photo.length) throw new Error('The model got no small copy.');
    return shownAt - at;
  });
  await stage.command('/new');
}
