import { MIMEType } from 'node:util';
import { parentPort } from 'node:worker_threads';
import { decodeBuffer } from 'encoding-sniffer';
import type { Hit, ScrapedEngine } from './hit.ts';
import { mainText } from './main-text.ts';
import { hitsOnPage } from './result-pages.ts';

const TEXT_TYPE = /^text\/|[/+](json|xml|javascript|yaml)$/;

export interface HtmlJob {
  bytes: Uint8Array;
  contentType: string;
  /** Set for a page of search results, whose answer is its hits. Any other page's answer is its text. */
  engine?: ScrapedEngine;
}

function read({ bytes, contentType, engine }: HtmlJob): Hit[] | string {
  const { essence, params } = new MIMEType(contentType || 'text/html');
  if (!TEXT_TYPE.test(essence)) throw new Error(`The address holds ${essence}, which is not a page or text.`);
  const transportLayerEncodingLabel = params.get('charset') ?? undefined;
  const text = decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
  if (engine) return hitsOnPage(engine, text);
  return essence.includes('html') ? mainText(text) : text;
}

parentPort?.on('message', (job: HtmlJob) => parentPort?.postMessage(read(job)));
