import { basename } from 'node:path';
import * as z from 'zod';
import type { Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import { outgoingText } from '../models/embeddings.ts';
import { parseObject } from '../models/json.ts';
import { MESSAGE_WAIT_MS, OptionalService } from '../models/optional-service.ts';
import type { Http } from '../net/http.ts';
import type { Settings } from '../settings/settings.ts';
import type { RoutedProject } from './project.ts';

const RESOURCES = 'viking://resources/';
/** Enough for the runner-up to show when the leader fills the first places. */
const RESULT_LIMIT = 30;
/** Puts OpenViking's bars on the router's scale: its 0.75, 0.08 and 0.05 become the defaults 0.3, 0.16 and 0.1. */
const SCALE = { zeroAt: 0.6, stretch: 2 };

const replySchema = z.object({
  result: z.object({ resources: z.array(z.object({ uri: z.string(), score: z.number() })) }),
});

interface Options {
  http: Http;
  settings: Settings;
  clock: Clock;
  log: Log;
}

/** Scores projects by their best match in an OpenViking server, to which the user has added them as resources. */
export class OpenViking {
  readonly #options: Options;
  readonly #service: OptionalService;

  constructor(options: Options) {
    this.#options = options;
    this.#service = new OptionalService('OpenViking', options);
  }

  async scores(text: string, projects: readonly RoutedProject[]): Promise<Map<string, number> | undefined> {
    if (!this.#options.settings.get('router.openViking.enabled')) return undefined;
    return this.#service.attempt(MESSAGE_WAIT_MS, async (signal) => {
      const matches = await this.#find(text, signal);
      const scores = new Map<string, number>();
      for (const { uri, score } of matches) {
        const scaled = Math.min(1, (score - SCALE.zeroAt) * SCALE.stretch);
        for (const { id } of ownersOf(uri, projects)) scores.set(id, Math.max(scores.get(id) ?? 0, scaled));
      }
      return scores;
    });
  }

  async #find(text: string, signal: AbortSignal): Promise<{ uri: string; score: number }[]> {
    const { http, settings } = this.#options;
    const key = process.env[settings.get('router.openViking.apiKeyEnv')]?.trim();
    const response = await http.request(
      `${settings.get('router.openViking.url').replace(/\/$/, '')}/api/v1/search/find`,
      {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key && { 'x-api-key': key }) },
        body: JSON.stringify({ query: outgoingText(text), target_uri: RESOURCES, limit: RESULT_LIMIT }),
        signal,
      },
    );
    const reply = replySchema.safeParse(parseObject(await response.text()));
    if (!reply.success) throw new Error(`HTTP ${response.status} with no search result`);
    return reply.data.result.resources;
  }
}

/** A project is filed under its name, or under `owner/name`. */
function ownersOf(uri: string, projects: readonly RoutedProject[]): RoutedProject[] {
  const [first, second] = uri.slice(RESOURCES.length).toLowerCase().split('/');
  const called = (segment: string | undefined): RoutedProject[] =>
    projects.filter(({ name, folder }) => [name, basename(folder)].some((own) => own.toLowerCase() === segment));
  const owners = called(first);
  return owners.length > 0 ? owners : called(second);
}
