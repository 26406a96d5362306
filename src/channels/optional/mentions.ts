type Names = readonly (string | undefined)[];

/** More than a message that names every member of a full group. Each is compared with every member's name. */
const MAX_MENTIONS = 600;

/** Whether the words hold an @ with one of our names, and not with a longer name of someone else's. */
export function mentions(words: string, ownNames: Names, otherNames: Names = []): boolean {
  const text = fold(words);
  const [own, others] = [usable(ownNames), usable(otherNames)];
  return text
    .matchAll(/@/g)
    .take(MAX_MENTIONS)
    .some(({ index }) => {
      const longest = (names: string[]): number =>
        Math.max(0, ...names.filter((name) => standsAt(text, index + 1, name)).map((name) => name.length));
      return longest(own) > 0 && longest(own) >= longest(others);
    });
}

/** Chinese runs on without a space, so only a Latin name needs an end: `@ai` is in neither `@aiden` nor `me@ai.com`. */
function standsAt(text: string, at: number, name: string): boolean {
  const end = at + name.length;
  return text.startsWith(name, at) && !(/\w$/.test(name) && /^\.?\w/.test(text.slice(end, end + 2)));
}

function usable(names: Names): string[] {
  return names.map((name) => fold(name?.trim() ?? '').trimEnd()).filter((name) => name && name !== '所有人');
}

function fold(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\u200b-\u200d]/g, ' ')
    .toLowerCase();
}
