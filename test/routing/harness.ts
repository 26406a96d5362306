import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Embeddings } from '../../src/models/embeddings.ts';
import { ModelRegistry } from '../../src/models/registry.ts';
import { Http } from '../../src/net/http.ts';
import type { RoutedProject } from '../../src/routing/project.ts';
import { Router } from '../../src/routing/router.ts';
import { openStore } from '../../src/store/open.ts';
import { routingTables } from '../../src/store/schema/routing.ts';
import { memorySecrets, recordingLog, tempFolder } from '../support/basics.ts';
import { TestClock } from '../support/clock.ts';
import { memorySettings } from '../support/settings.ts';

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function project(name: string, files: Record<string, string> = {}): RoutedProject {
  const folder = join(tempFolder(), name);
  mkdirSync(folder);
  writeFiles(folder, files);
  const editorHints = async () => ({ openFiles: [], symbols: [] });
  return { id: name, name, folder, editorHints, recentTurns: async () => [] };
}

export const shop = (name = 'shop') =>
  project(name, {
    'README.md': '# Shop\nAn online store with orders, refunds and coupons.',
    'src/orders/RefundService.ts': '',
    'src/cart.ts': '',
  });

export const blog = () => project('blog', { 'README.md': '\uFEFF个人博客：文章、评论和标签。\r\n', 'src/feed.ts': '' });

export async function startRouter(projects: RoutedProject[], values: Record<string, unknown> = {}) {
  const log = recordingLog();
  const clock = new TestClock();
  const settings = memorySettings(values);
  const http = new Http(() => ({}), {});
  const store = await openStore({ folder: tempFolder(), migrations: [routingTables], log, onProblem: () => {} });
  const models = new ModelRegistry({ http, settings, clock, log, secrets: memorySecrets() });
  const embeddings = new Embeddings({ http, settings, clock, log, models });
  const options = { store, settings, clock, log, http, embeddings };
  const router = new Router(options);
  onTestFinished(async () => {
    router[Symbol.dispose]();
    await Promise.all([http.close(), store.close()]);
  });
  router.setProjects(projects);
  await router.ready();
  return { ...options, router };
}
