import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT, stageExtension } from '../../../scripts/build/vsix.ts';
import { installBridge } from '../bridge.ts';
import { seedProject } from '../features/seed.ts';
import { Inputs } from '../inputs.ts';
import type { Run } from '../section.ts';
import type { Stage } from '../stage.ts';
import { launch, type Subject } from './subject.ts';

const HOST = join(import.meta.dirname, '../programs/extension-host.mjs');

/** A module must declare its exports, so the stand-in for `vscode` is told which are used. */
function usedApiNames() {
  const sources = globSync(join(PROJECT_ROOT, 'src/**/*.ts')).map((path) => readFileSync(path, 'utf8'));
  return [...new Set(sources.join().match(/(?<=\bvscode\.)\w+/g))].filter((name) => name !== 'default');
}

/** The files of the .vsix, activated in a plain Node process, with two projects for routing to weigh. */
export async function shippedExtension(stage: Stage, { folder, program, seed }: Run): Promise<Subject> {
  const extensionFolder = join(folder, 'extension');
  await stageExtension(extensionFolder);
  const { profile, dataFolder } = await installBridge(stage, { program, folder });
  const inputs = new Inputs(seed);
  const projects = [0, 1].map((index) => seedProject(join(folder, `${inputs.name()}-${index}`), 20, inputs));
  const options = { extensionFolder, profileFolder: profile.folder, dataFolder, projects, apiNames: usedApiNames() };
  return () => launch(process.execPath, [HOST, JSON.stringify(options)]);
}
