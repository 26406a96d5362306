import { posix } from 'node:path';

/** From the top down. A layer imports only from itself and from the rows below its own. */
const LAYERS = [
  ['extension.ts'],
  ['editor'],
  ['windows'],
  ['app'],
  ['commands'],
  ['features'],
  ['bridge'],
  ['channels', 'routing', 'memory', 'schedule'],
  ['agents'],
  ['tools'],
  ['models'],
  ['store'],
  ['net'],
  ['settings'],
  ['text'],
  ['base'],
];
const VSCODE_LAYERS = ['extension.ts', 'editor'];

/** Static, type-only, bare and dynamic imports, re-exports, and workers. */
const IMPORT = /(?:\bfrom|\bimport\(?|\bnew Worker\(\s*new URL\()\s*['"]([^'"\n]+)['"]/g;

/** `path` is relative to `src/`, with forward slashes. */
export function importViolations(path: string, source: string): string[] {
  const layer = layerOf(path);
  if (rowOf(layer) < 0) return [`src/${path}: ${layer} has no place among the layers`];
  return Array.from(source.matchAll(IMPORT)).flatMap(({ 1: specifier = '', index }) => {
    const problem = judge(path, specifier);
    return problem ? `src/${path}:${source.slice(0, index).split('\n').length}: ${problem}` : [];
  });
}

function judge(path: string, specifier: string): string | undefined {
  const layer = layerOf(path);
  if (specifier === 'vscode' && !VSCODE_LAYERS.includes(layer)) return `${layer} may not import vscode`;
  if (!specifier.startsWith('.')) return undefined;
  const target = layerOf(posix.join(posix.dirname(path), specifier));
  return target === layer || rowOf(target) > rowOf(layer) ? undefined : `${layer} may not import ${specifier}`;
}

function layerOf(path: string): string {
  return path.split('/')[0] ?? '';
}

function rowOf(layer: string): number {
  return LAYERS.findIndex((row) => row.includes(layer));
}
