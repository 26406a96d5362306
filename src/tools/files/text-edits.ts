import { MAX_EDIT_BYTES, TOO_LARGE } from './bytes.ts';

export interface TextEdit {
  oldText: string;
  newText: string;
  all: boolean;
}

/** `text` with the line ending that most lines of `model` have; unchanged if `model` has no line break. */
export function withLineEndingsOf(model: string, text: string): string {
  const breaks = count(model, '\n');
  if (breaks === 0) return text;
  const crlf = count(model, '\r\n');
  return text.replace(/\r?\n/g, crlf * 2 > breaks ? '\r\n' : '\n');
}

/** Matches whatever the line endings are, and leaves those outside the match as they were. */
export function applyEdit(text: string, { oldText, newText, all }: TextEdit): string {
  const wanted = oldText.replaceAll('\r\n', '\n');
  const untouched = text.replace(/\r\n/g, '\n').split(wanted);
  const matches = untouched.length - 1;
  if (matches === 0) throw new Error('old_text is not in the file. Read the file and copy the text exactly.');
  if (matches > 1 && !all) throw new Error(`old_text occurs ${matches} times. Include more lines, or set all.`);
  if (matches * newText.length > MAX_EDIT_BYTES) throw new Error(TOO_LARGE);

  let position = 0;
  let nextCrlf = text.indexOf('\r\n');
  // `length` counts a CRLF as one character.
  const take = (length: number): string => {
    const start = position;
    for (position += length; nextCrlf >= 0 && nextCrlf < position; position++) {
      nextCrlf = text.indexOf('\r\n', nextCrlf + 2);
    }
    return text.slice(start, position);
  };
  const pieces = untouched.map((piece) => {
    const kept = take(piece.length);
    take(wanted.length);
    return kept;
  });
  return pieces.join(withLineEndingsOf(text, newText));
}

function count(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found++;
  return found;
}
