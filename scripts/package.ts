import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_VSIX, packageExtension } from './build/vsix.ts';

const { values } = parseArgs({ options: { out: { type: 'string', default: DEFAULT_VSIX } } });
await packageExtension(resolve(values.out));
