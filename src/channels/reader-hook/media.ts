import { createReadStream } from 'node:fs';
import { type Clock, SECOND_MS, sleep } from '../../base/clock.ts';
import type { Attachment } from '../channel.ts';
import { asText, type Fields } from '../ilink/wire.ts';
import { saveDownload } from '../optional/files.ts';
import { parseFields } from '../optional/json.ts';
import type { MediaLocator } from './messages.ts';
import { type Reader, ReaderError } from './reader.ts';

const PLUGIN_ID = 'wechat-bridge';
const TRIES = 8;
const RETRY_MS = 1.5 * SECOND_MS;

const NOT_GRANTED: Partial<Record<Attachment['kind'], string>> = {
  voice: `Voice needs this entry under "plugins" in WeChatAgent's config/plugins.json: "${PLUGIN_ID}": {"enabled": true, "permissions": ["audio_read"], "chats": null}`,
  file: 'Allow file transfer for this chat in WeChatAgent',
};

type Source = Parameters<typeof saveDownload>[1];

/** Fetches pictures, voice and files, and waits a little for those that WeChat is still downloading. */
export class Media {
  readonly #reader: Reader;
  readonly #clock: Clock;

  constructor(reader: Reader, clock: Clock) {
    this.#reader = reader;
    this.#clock = clock;
  }

  async download({ kind, locator }: Attachment, path: string, signal: AbortSignal): Promise<void> {
    const { id, ...place } = JSON.parse(locator) as MediaLocator;
    const notGranted = new Error(NOT_GRANTED[kind] ?? 'The Reader gives no access to it');
    if (id === undefined) throw notGranted;
    try {
      if (kind === 'image') return await saveDownload(path, await this.#image(id, signal));
      await saveDownload(
        path,
        await (kind === 'file' ? this.#file(id, place, signal) : this.#voice(id, place, signal)),
      );
    } catch (error) {
      throw error instanceof ReaderError && error.status === 403 ? notGranted : error;
    }
  }

  async #image(id: string, signal: AbortSignal): Promise<Source> {
    try {
      return decoded(await this.#reader.json(`/images/${id}`, {}, signal));
    } catch (error) {
      if (!(error instanceof ReaderError) || error.status !== 503) throw error;
      // It is allowed once for each picture, so its refusal is no reason to skip the second fetch.
      const retry = this.#reader.open(`/images/${id}/retry`, {}, { method: 'POST', signal });
      await Promise.allSettled([retry.then((response) => response.discard())]);
      await sleep(this.#clock, RETRY_MS, signal);
      return decoded(await this.#reader.json(`/images/${id}`, {}, signal));
    }
  }

  async #voice(id: string, { conversationKey }: Omit<MediaLocator, 'id'>, signal: AbortSignal): Promise<Source> {
    const query = { conversationKey, pluginId: PLUGIN_ID, format: 'wav' };
    for (let tries = 1; ; tries++) {
      try {
        const response = await this.#reader.open(`/voices/${id}`, query, { signal });
        const isJson = String(response.headers['content-type']).includes('json');
        return isJson ? decoded(parseFields(await response.text())) : () => response.body;
      } catch (error) {
        const isBusy = error instanceof ReaderError && error.status === 503;
        if (!isBusy || tries === TRIES) throw error;
        await sleep(this.#clock, RETRY_MS, signal);
      }
    }
  }

  async #file(id: string, place: Omit<MediaLocator, 'id'>, signal: AbortSignal): Promise<Source> {
    for (let tries = 1; ; tries++) {
      const { status, path } = await this.#reader.json(`/files/${id}`, place, signal);
      if (status === 'ready' && typeof path === 'string') return () => createReadStream(path, { signal });
      if (status !== 'not_downloaded') throw new Error(`The Reader cannot give the file (${asText(status) ?? '?'})`);
      if (tries === TRIES) throw new Error('WeChat has not downloaded the file');
      await sleep(this.#clock, RETRY_MS, signal);
    }
  }
}

function decoded(body: Fields | undefined): Source {
  const base64 = asText(body?.b64);
  if (base64 === undefined) throw new Error('The Reader answered without the content');
  return () => [Buffer.from(base64, 'base64')];
}
