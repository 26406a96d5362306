import { globSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { importViolations } from './import-rules.ts';

const src = join(import.meta.dirname, '..', 'src');
const files = globSync('**/*.ts', { cwd: src });
const violations = files.flatMap((file) =>
  importViolations(file.replaceAll(sep, '/'), readFileSync(join(src, file), 'utf8')),
);
console.log(violations.join('\n') || `Imports point one way in all ${files.length} files.`);
process.exitCode = violations.length > 0 ? 1 : 0;
