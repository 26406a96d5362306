// Writes numbered pairs of rows, and prints each number once its commit has returned.
import { writeSync } from 'node:fs';
import { openStore } from '../../src/store/open.ts';
import { StoreError } from '../../src/store/store.ts';

const [folder = '', migration = '', mode] = process.argv.slice(2);
const say = (line: unknown) => void writeSync(1, `${String(line)}\n`);
const quiet = () => {};
const store = await openStore({
  folder,
  migrations: [migration],
  log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
  onProblem: (error) => say(error.fault),
});
const count = () => store.get<{ n: number }>('SELECT count(*) AS n FROM notes')!.n;
const addPair = (bytes: number) =>
  store.commit(() => {
    for (const body of ['x'.repeat(bytes), 'y']) store.run('INSERT INTO notes (body) VALUES (?)', body);
  });

async function foldForever() {
  for (;;) await store.purge();
}

if (mode === 'overfill') {
  addPair(10);
  try {
    addPair(200_000);
  } catch (error) {
    say(error instanceof StoreError && error.fault);
  }
  say(count());
  addPair(10);
  store.run('INSERT INTO notes (body) VALUES (zeroblob(200000))');
  await store.purge().catch((error: StoreError) => say(error.fault));
  await store.close();
} else {
  void foldForever();
  for (;;) {
    addPair(500);
    say(count());
    await store.synced();
  }
}
