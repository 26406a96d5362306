import { join } from 'node:path';
import { systemClock as clock } from '../../../src/base/clock.ts';
import { Embeddings } from '../../../src/models/embeddings.ts';
import { ModelRegistry } from '../../../src/models/registry.ts';
import { Http } from '../../../src/net/http.ts';
import { Router } from '../../../src/routing/router.ts';
import { Profile } from '../../support/window-process-files.ts';
import { memorySettings } from '../../support/settings.ts';
import { medianOf, timed } from '../figures.ts';
import type { Inputs } from '../inputs.ts';
import { log, openQuietStore, seedProject } from './seed.ts';

const PROJECTS = 50;
const DECISIONS = 200;

/** In this process, since a trip to another would take as long as the decision. */
export async function timeRouting(folder: string, inputs: Inputs) {
  const store = await openQuietStore(join(folder, 'routing'));
  const http = new Http(() => ({}));
  const parts = { store, http, clock, log, settings: memorySettings({}) };
  const models = new ModelRegistry({ ...parts, secrets: new Profile(join(folder, 'routing-profile')).secrets });
  const router = new Router({ ...parts, embeddings: new Embeddings({ ...parts, models }) });
  router.setProjects(
    Array.from({ length: PROJECTS }, (_, index) => {
      const name = `${inputs.name()}-${index}`;
      return {
        id: name,
        name,
        folder: seedProject(join(folder, name), 100, inputs),
        editorHints: async () => ({ openFiles: [], symbols: [] }),
        recentTurns: async () => [inputs.workSentence(), inputs.workSentence(30)],
      };
    }),
  );
  await router.ready();
  const ms = await medianOf(DECISIONS, () => timed(() => router.decide({ text: inputs.workSentence() })));
  router[Symbol.dispose]();
  await Promise.all([http.close(), store.close()]);
  return ms;
}
