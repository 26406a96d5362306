import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

/** The licence of every package that one of the bundled files belongs to. */
export async function thirdPartyNotices(root: string, bundledFiles: string[]): Promise<string> {
  const folders = new Set(bundledFiles.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const notices = await Promise.all([...folders].sort().map((folder) => notice(resolve(root, folder))));
  return ['WeChat Bridge includes the following software.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`) + '\n';
}

async function notice(folder: string): Promise<string> {
  const manifest = await readFile(join(folder, 'package.json'), 'utf8');
  const { name, version, license } = JSON.parse(manifest) as { name: string; version: string; license?: string };
  const files = (await readdir(folder)).filter((file) => LICENCE_FILE.test(file));
  if (!license && files.length === 0) throw new Error(`${name} states no licence, so it cannot be shipped.`);
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts.map((text) => text.trim())].join('\n\n');
}
