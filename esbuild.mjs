import { parseArgs } from 'node:util';
import { bundle } from './scripts/build/bundle.ts';

const { values } = parseArgs({ options: { out: { type: 'string', default: 'dist' } } });
await bundle(import.meta.dirname, values.out);
