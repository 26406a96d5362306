import { parentPort, workerData } from 'node:worker_threads';
import { decode } from 'silk-wasm';

/** WeChat records speech at this rate. */
const SAMPLE_RATE_HZ = 24_000;
const BYTES_PER_SAMPLE = 2;

/** For mono 16-bit PCM. */
function wavHeader(dataBytes: number): Buffer {
  const header = Buffer.alloc(44);
  header.write('RIFF', 0);
  header.writeUInt32LE(header.length - 8 + dataBytes, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16); // size of the format chunk
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // channels
  header.writeUInt32LE(SAMPLE_RATE_HZ, 24);
  header.writeUInt32LE(SAMPLE_RATE_HZ * BYTES_PER_SAMPLE, 28);
  header.writeUInt16LE(BYTES_PER_SAMPLE, 32);
  header.writeUInt16LE(BYTES_PER_SAMPLE * 8, 34);
  header.write('data', 36);
  header.writeUInt32LE(dataBytes, 40);
  return header;
}

const { data } = await decode(workerData as Uint8Array, SAMPLE_RATE_HZ);
parentPort?.postMessage(Buffer.concat([wavHeader(data.length), data]));
