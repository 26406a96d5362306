import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const SAMPLES = {
  'tea-shop': {
    'README.md': '# Tea shop 茶叶店\n\nPrices, cart and checkout of a small online tea shop.\n',
    'cart.js': 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n',
  },
  'travel-blog': {
    'README.md': '# Travel blog 旅行博客\n\nPosts about journeys, written in Markdown.\n',
    'hangzhou.md': '# 杭州三日\n\n第一天绕西湖，第二天去龙井村。\n',
  },
};

/** Writes the sample projects, and returns the workspace file that opens them all. */
export async function writeSamples(folder: string) {
  for (const [project, files] of Object.entries(SAMPLES)) {
    await mkdir(join(folder, project), { recursive: true });
    for (const [name, content] of Object.entries(files)) await writeFile(join(folder, project, name), content);
  }
  const workspace = join(folder, 'demo.code-workspace');
  await writeFile(workspace, JSON.stringify({ folders: Object.keys(SAMPLES).map((path) => ({ path })) }));
  return workspace;
}
