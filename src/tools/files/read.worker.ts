import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { describeError } from '../../base/errors.ts';
import { pageOf, pageOfBytes, type PageRange } from './page.ts';

export interface ReadJob extends PageRange {
  path: string;
}

async function readPage(job: ReadJob): Promise<string> {
  const bytes = await readFile(job.path);
  switch (extname(job.path).toLowerCase()) {
    case '.pdf': {
      const { extractText } = await import('unpdf');
      const pages = (await extractText(new Uint8Array(bytes))).text;
      if (!pages.join('').trim()) return '[This PDF holds no text. It may be a scan.]';
      return pageOf(pages.map((text, index) => `[page ${index + 1}]\n${text}`).join('\n'), job);
    }
    case '.docx': {
      const { default: mammoth } = await import('mammoth');
      return pageOf((await mammoth.extractRawText({ buffer: bytes })).value, job);
    }
    default:
      return pageOfBytes(bytes, job);
  }
}

// The PDF library's own errors would lose their message on the way out of the worker.
const page = await readPage(workerData as ReadJob).catch((error: unknown) => {
  throw new Error(describeError(error));
});
parentPort?.postMessage(page);
