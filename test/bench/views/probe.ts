import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Workbench } from '../../editor/support/workbench.ts';
import { Stalls } from '../features/stalls.ts';

const MANIFEST = { publisher: 'bench', name: 'stall-probe', version: '1.0.0', engines: { vscode: '^1.100.0' } };

/** Installs a second extension that is nothing but the probe. It sees the whole host, VS Code's own extensions too. */
export function watchExtensionHost({ userDataFolder }: Workbench, folder: string) {
  const extension = join(folder, 'empty.mjs');
  writeFileSync(extension, '');
  const stalls = new Stalls(extension, folder);
  const manifest = { ...MANIFEST, main: basename(stalls.program), activationEvents: ['*'] };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));

  const list = join(dirname(userDataFolder), 'extensions', 'extensions.json');
  const entry = {
    identifier: { id: `${MANIFEST.publisher}.${MANIFEST.name}` },
    version: MANIFEST.version,
    location: { scheme: 'file', path: folder },
  };
  writeFileSync(list, JSON.stringify([...JSON.parse(readFileSync(list, 'utf8')), entry]));
  return stalls;
}
