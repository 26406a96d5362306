export interface TextEdit {
  oldText: string;
  newText: string;
  all: boolean;
}

/** `text` with the line ending that most lines of `model` have; unchanged if `model` has no line break. */
export function withLineEndingsOf(model: string, text: string): string {
  const breaks = model.split('\n').length - 1;
  if (breaks === 0) return text;
  const crlf = model.split('\r\n').length - 1;
  return text.replace(/\r?\n/g, crlf * 2 > breaks ? '\r\n' : '\n');
}

/** Matches whatever the line endings are, and leaves those outside the match as they were. */
export function applyEdit(text: string, { oldText, newText, all }: TextEdit): string {
  const wanted = oldText.replaceAll('\r\n', '\n');
  const untouched = text.replaceAll('\r\n', '\n').split(wanted);
  const matches = untouched.length - 1;
  if (matches === 0) throw new Error('old_text is not in the file. Read the file and copy the text exactly.');
  if (matches > 1 && !all) throw new Error(`old_text occurs ${matches} times. Include more lines, or set all.`);

  let position = 0;
  const take = (length: number): string => {
    const start = position;
    for (let left = length; left > 0; left--)
      position += text[position] === '\r' && text[position + 1] === '\n' ? 2 : 1;
    return text.slice(start, position);
  };
  const pieces = untouched.map((piece) => {
    const kept = take(piece.length);
    take(wanted.length);
    return kept;
  });
  return pieces.join(withLineEndingsOf(text, newText));
}
