import { tokenize } from '../text/tokenize.ts';
import { entryAt } from './words/vocabulary.ts';

const CANDIDATE = /[a-z\d_]+(?:[.-][a-z\d_]+)*/gi;
/** What sets a name in code apart from a word: an inner capital, an underscore, or a file extension. */
const CODE_SHAPE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[a-zA-Z]_[a-zA-Z]|\w\w\.[a-z]/;
/** Below this, a Chinese name is as likely to be an ordinary word. */
const DISTINCTIVE_CHINESE = /\p{Lo}{4}/u;

export interface ProjectName {
  pattern: RegExp;
  /** Nobody says "order-hub" by chance, as they do "garden". */
  distinctive: boolean;
  /** Its terms, by which the glossary finds "blog" for 博客. */
  terms: string;
}

/** The file names and identifiers in a text, in lower case. */
export function identifiersIn(text: string): string[] {
  const found = text.match(CANDIDATE)?.filter((candidate) => CODE_SHAPE.test(candidate)) ?? [];
  return [...new Set(found.map((identifier) => identifier.toLowerCase()))];
}

export function withoutExtension(fileName: string): string {
  return fileName.replace(/(?<=.)\.[^.]*$/, '');
}

/** Every project has a `README.md`, and a folder called `test` is not meant each time somebody says "test". */
export function isGeneric(name: string): boolean {
  const { words } = tokenize(name);
  return words.every((_, position) => ['chore', 'common'].includes(entryAt(words, position)?.kind ?? ''));
}

/** Matches the name with any separators, but not inside a longer name: `shop` is not in `shop-admin`. */
export function projectName(name: string): ProjectName | undefined {
  if (isGeneric(name)) return undefined;
  const plain = name.normalize('NFKC').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  const parts = plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return {
    pattern: new RegExp(`(?<![a-z\\d][_-]?(?=[a-z\\d]))${parts.join('[ ._-]?')}(?!(?<=[a-z\\d])[_-]?[a-z\\d])`, 'i'),
    distinctive: parts.length > 1 || DISTINCTIVE_CHINESE.test(plain),
    terms: tokenize(plain).words.join(' '),
  };
}
