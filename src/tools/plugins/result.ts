import { describeError, errorCode } from '../../base/errors.ts';
import { asObject, parseObject } from '../../models/json.ts';

const MAX_RESULT_CHARS = 8000;
/** Each takes one of the chat's few sends. */
const MAX_PICTURES = 9;
const PICTURE_FILE = /\.(png|jpe?g|gif|webp|bmp)$/i;
const PATH_KEYS = ['path', 'imagePath', 'filePath'];
const LIST_KEYS = ['paths', 'images', 'files', 'attachments'];

/** What the model reads of a plugin's result, once the pictures that it names are sent. */
export async function presentResult(json: string, sendPicture: (path: string) => Promise<void>): Promise<string> {
  const result = parseObject(json) ?? {};
  const text = json.length > MAX_RESULT_CHARS ? `${json.slice(0, MAX_RESULT_CHARS).toWellFormed()} [cut]` : json;
  if (result.success === false) throw new Error(text);

  const listed = LIST_KEYS.flatMap((key) => result[key]).flatMap((item) =>
    typeof item === 'string' ? item : [...PATH_KEYS, 'file'].map((key) => asObject(item)[key]),
  );
  const named = [...PATH_KEYS.map((key) => result[key]), ...listed].filter((path) => typeof path === 'string');
  const notes: string[] = [];
  for (const path of [...new Set(named.filter((name) => PICTURE_FILE.test(name)))].slice(0, MAX_PICTURES)) {
    try {
      await sendPicture(path);
      notes.push('[A picture was sent to the chat.]');
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') notes.push(`[A picture was not sent: ${describeError(error)}]`);
    }
  }
  return [text, ...notes].join('\n');
}
