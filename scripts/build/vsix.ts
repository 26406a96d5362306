import { cp, mkdir, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { bundle } from './bundle.ts';

export const PROJECT_ROOT = resolve(import.meta.dirname, '../..');
export const DEFAULT_VSIX = join(PROJECT_ROOT, 'wechat-bridge.vsix');

/** Lays out the extension in a folder of its own, as it is once installed, so that builds never share files. */
export async function stageExtension(folder: string): Promise<void> {
  const shipped = await listFiles({ cwd: PROJECT_ROOT, packageManager: PackageManager.None });
  for (const file of ['.vscodeignore', ...shipped.filter((path) => !path.startsWith('dist/'))]) {
    await cp(join(PROJECT_ROOT, file), join(folder, file));
  }
  await bundle(PROJECT_ROOT, join(folder, 'dist'));
}

export async function packageExtension(vsix: string): Promise<void> {
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'wechat-bridge-package-'));
  await stageExtension(scratch.path);
  await mkdir(dirname(vsix), { recursive: true });
  await createVSIX({
    cwd: scratch.path,
    packagePath: vsix,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
