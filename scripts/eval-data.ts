import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { describeError } from '../src/base/errors.ts';

/** Runs an evaluation on the folder given on the command line, or its subfolder `name`, and prints its result as the last line. */
export async function evaluate(name: string, measure: (folder: string) => object | Promise<object>): Promise<void> {
  try {
    const folder = process.argv[2];
    if (!folder) throw new Error('Name the folder that holds the data, after "--".');
    const root = resolve(process.env.INIT_CWD ?? '.', folder);
    console.log(JSON.stringify(await measure(existsSync(join(root, name)) ? join(root, name) : root)));
  } catch (error) {
    console.error(describeError(error));
    process.exitCode = 1;
  }
}

/** Reads a JSON array, or a `.jsonl` file with one item a line. */
export function readItems<Item extends z.ZodType>(path: string, item: Item): z.output<Item>[] {
  try {
    const text = new TextDecoder().decode(readFileSync(path));
    const lines = (): string[] => text.split('\n').filter((line) => line.trim());
    const data: unknown = path.endsWith('.jsonl') ? lines().map((line): unknown => JSON.parse(line)) : JSON.parse(text);
    const result = z.array(item).safeParse(data);
    if (!result.success) throw new Error(z.prettifyError(new z.ZodError(result.error.issues.slice(0, 3))));
    return result.data;
  } catch (cause) {
    throw new Error(`Cannot read ${path}`, { cause });
  }
}

/** The mean of `share` over the items, in percent with one decimal; 0 when there are none. */
export function percent<Item>(items: Item[], share: (item: Item) => number | boolean): number {
  const sum = items.reduce((total, item) => total + Number(share(item)), 0);
  return Math.round((1000 * sum) / Math.max(1, items.length)) / 10;
}
