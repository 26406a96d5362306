import { rewriteText } from './encoding.ts';
import { applyEdit, withLineEndingsOf, type TextEdit } from './text-edits.ts';

export interface RewriteJob {
  before: Uint8Array;
  /** The whole new text, or an edit of the old one. */
  change: string | TextEdit;
}

/** The file's new bytes, in its own encoding and with its own line endings. */
export function rewrite({ before, change }: RewriteJob): Buffer {
  return rewriteText(Buffer.from(before), (text) =>
    typeof change === 'string' ? withLineEndingsOf(text, change) : applyEdit(text, change),
  );
}
