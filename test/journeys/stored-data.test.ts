import { cpSync, globSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SECOND_MS } from '../../src/base/clock.ts';
import { migrations } from '../../src/store/migrations.ts';
import { openStore } from '../../src/store/open.ts';
import { recordingLog } from '../support/basics.ts';
import { startWorld } from './world.ts';

/** Undo records hold full paths, and expire. The fixture's paths start at the data folder. */
function moveUndoRecordsTo(dataFolder: string) {
  for (const file of globSync(join(dataFolder, 'changes/*/turns.json'))) {
    const turns: unknown = JSON.parse(readFileSync(file, 'utf8'), (key, value) => {
      if (key === 'at') return Date.now();
      return key === 'path' || key === 'folder' ? join(dataFolder, value) : value;
    });
    writeFileSync(file, JSON.stringify(turns));
  }
}

test('a data folder written in format 1 opens whole', async () => {
  const world = await startWorld({ projects: { shop: {} } });
  const { phone, model, ask, dataFolder, ownerId } = world;
  // The simulator counts its message ids from the same start as when the folder was written.
  for (let count = 0; count < 30; count++) world.sim.phone('stranger').send('hello');
  await world.idle();
  // The stored pace knows nothing of that reply.
  await world.clock.advance(2 * SECOND_MS);
  await world.restart(() => {
    rmSync(join(dataFolder, 'store'), { recursive: true });
    cpSync(join(import.meta.dirname, '..', 'fixtures', 'format-1'), dataFolder, { recursive: true });
    moveUndoRecordsTo(dataFolder);
  });

  phone.send('/more');
  await phone.sees('A reply that was still held');
  await phone.sees('A message that was still waiting');
  expect(world.window.events.filter(({ type }) => type === 'alert')).toEqual([]);
  expect((await world.api.state()).owner?.id).toBe(ownerId);
  expect(await ask('/sessions')).toMatch(/Second topic[^]*First topic/);
  expect(await ask('/memory')).toContain('Allergic to mango');
  expect(await ask('/jobs')).toContain('Water the plants');
  expect(await ask('/persona')).toContain('Pirate');
  expect(await ask('/diff')).toContain('+rice');
  await ask('/undo');
  model.reply({ toolCalls: [{ name: 'read_file', args: { path: 'list.txt' } }] }, 'Read.');
  expect(await ask('go on')).toContain('— sim/thinking');
  const request = model.requests.at(-1)!;
  expect(JSON.stringify(request.messages)).toContain('Second topic');
  expect(request.toolResults[0]?.text).toMatch(/tea\s*$/);
});

test('data from a newer version is reported, and left untouched', async () => {
  const { window, dataFolder, openWindow } = await startWorld();
  const folder = join(dataFolder, 'store');
  await window.close();
  const newer = [...migrations, 'CREATE TABLE later (id)'];
  await (await openStore({ folder, migrations: newer, log: recordingLog(), onProblem: expect.unreachable })).close();
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'hex')]);
  const before = contents();

  const { api, events } = await openWindow([], { wait: false });
  await expect(api.state()).rejects.toThrow('could not start');
  expect(events).toEqual([{ type: 'alert', alert: expect.objectContaining({ kind: 'store', fault: 'newer-format' }) }]);
  expect(contents()).toEqual(before);
});
