import { readdir } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { errorCode } from '../../base/errors.ts';
import { pathWithin, resolvePath } from '../paths.ts';
import { type Plugin, readPlugin } from './manifest.ts';

export interface PluginPlaces {
  /** In the bridge's data folder. It wins on an equal id. */
  home: string;
  configured: readonly string[];
  /** The agent edits these without asking, so code in them must not run. */
  projects: readonly string[];
}

export async function discoverPlugins({ home, configured, projects }: PluginPlaces): Promise<Map<string, Plugin>> {
  const real = (path: string): Promise<string> => resolvePath(home, path);
  const roots = await Promise.all(
    [...configured.filter((path) => isAbsolute(path) || path.startsWith('~')), home].map(real),
  );
  const [realHome, realProjects] = await Promise.all([real(home), Promise.all(projects.map(real))]);
  const plugins = new Map<string, Plugin>();
  for (const root of roots) {
    for (const name of await namesIn(root)) {
      const plugin = await readPlugin(join(root, name));
      if (!plugin) continue;
      const folder = await real(plugin.folder);
      const isIn = (parent: string): boolean => pathWithin(parent, folder) !== undefined;
      if (!isIn(realHome) && realProjects.some(isIn)) {
        plugin.problem = `It is inside an open project, where plugins never run. Move it to ${home}.`;
      }
      plugins.set(plugin.id, plugin);
    }
  }
  return plugins;
}

/** A folder that is missing or closed holds no plugins. */
async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return [];
  }
}
