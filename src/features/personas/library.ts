import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { describeError, errorCode } from '../../base/errors.ts';
import type { Core } from '../../bridge/core.ts';
import { decodeText } from '../../tools/files/encoding.ts';
import { builtInPersonas } from './built-in.ts';
import { evaluateLingShu } from './lingshu.ts';
import { parsePersona, type Persona, personaMarkdown } from './persona.ts';

const MAX_FILE_BYTES = 64 * 1024;
const MARKDOWN = /\.md$/i;
const MODULE = /\.m?js$/i;
const STARTER = 'Describe who answers and how they talk. This text goes to the model with every message.';

export type FiledPersona = Persona & { path: string | undefined };

/** The built-in personas, and the Markdown files in the data folder. Files are read when used, so edits apply at once. */
export class PersonaLibrary {
  readonly #core: Core;
  readonly #folder: string;

  constructor(core: Core) {
    this.#core = core;
    this.#folder = join(core.dataFolder, 'personas');
  }

  async list(): Promise<FiledPersona[]> {
    const own = await Promise.all((await this.#fileNames()).map((name) => this.#read(name)));
    return [...this.#builtIn(), ...own.flatMap((persona) => persona ?? [])];
  }

  async find(id: string): Promise<FiledPersona | undefined> {
    const builtIn = this.#builtIn().find((persona) => persona.id === id);
    if (builtIn) return builtIn;
    const name = (await this.#fileNames()).find((each) => [idOf(each), each].includes(id));
    return name === undefined ? undefined : this.#read(name);
  }

  async create(name: string): Promise<string> {
    return this.#save(name, personaMarkdown({ name, emoji: '🙂', summary: '', prompt: STARTER }));
  }

  async import(source: string): Promise<FiledPersona> {
    if (!MARKDOWN.test(source) && !MODULE.test(source)) {
      throw new Error('A persona is a Markdown file (.md) or a LingShu module (.mjs).');
    }
    const text = await readText(source);
    const persona = MODULE.test(source) ? await evaluateLingShu(text) : parsePersona(idOf(source), text);
    const markdown = personaMarkdown(persona);
    const path = await this.#save(persona.id, markdown);
    return { ...parsePersona(idOf(path), markdown), path };
  }

  #builtIn(): FiledPersona[] {
    return builtInPersonas(this.#core.settings.get('language')).map((persona) => ({ ...persona, path: undefined }));
  }

  async #fileNames(): Promise<string[]> {
    try {
      return (await readdir(this.#folder)).filter((name) => MARKDOWN.test(name) && !name.startsWith('.')).sort();
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return [];
      throw error;
    }
  }

  async #read(name: string): Promise<FiledPersona | undefined> {
    const path = join(this.#folder, name);
    try {
      const persona = parsePersona(idOf(name), await readText(path));
      // A file that is named like a built-in persona goes by its whole name.
      return { ...persona, id: this.#builtIn().some(({ id }) => id === persona.id) ? name : persona.id, path };
    } catch (error) {
      this.#core.log.warn(`The persona ${path} is skipped: ${describeError(error)}`);
      return undefined;
    }
  }

  /** Never over another persona: a name that is taken gets a number. */
  async #save(name: string, markdown: string): Promise<string> {
    checkSize(Buffer.byteLength(markdown));
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const ids = [...this.#builtIn().map(({ id }) => id), ...(await this.#fileNames()).map(idOf)];
    const taken = new Set(ids.map((id) => id.toLowerCase()));
    const stem = (name.match(/[\p{L}\p{N}_]+/gu)?.join('-') ?? 'persona').slice(0, 60).toWellFormed();
    let id = stem;
    for (let number = 2; taken.has(id.toLowerCase()); number++) id = `${stem}-${number}`;
    const path = join(this.#folder, `${id}.md`);
    await writeFile(path, markdown, { flag: 'wx' });
    return path;
  }
}

function idOf(path: string): string {
  return basename(path, extname(path));
}

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Error('The persona is over 64 kB. Shorten it: it goes with every message.');
}

async function readText(path: string): Promise<string> {
  checkSize((await stat(path)).size);
  return decodeText(await readFile(path)).text;
}
