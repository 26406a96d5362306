import { z } from 'zod';
import type { ChangeLog } from '../changes/change-log.ts';
import { resolvePath } from '../paths.ts';
import { defineTool } from '../specs.ts';
import type { Tool, ToolContext } from '../tool.ts';
import { digest, MAX_EDIT_BYTES, MEGABYTE, readEditable } from './bytes.ts';
import { rewriteText } from './encoding.ts';
import { applyEdit, withLineEndingsOf } from './text-edits.ts';

const REFUSALS = {
  unsaved: 'The user has unsaved changes in this file, so it was left alone. Ask them to save it.',
  changed: 'The file changed just now, so it was left alone. Read it again.',
};

export function writeTools(changes: ChangeLog): Tool[] {
  async function write(
    context: ToolContext,
    named: string,
    makeBytes: (before: Buffer | null) => Promise<Buffer>,
  ): Promise<string> {
    const path = await resolvePath(context.folder, named);
    if ((await context.workspace.unsavedText(path)) !== undefined) throw new Error(REFUSALS.unsaved);
    const before = await readEditable(path);
    const after = await makeBytes(before);
    if (after.length > MAX_EDIT_BYTES) throw new Error(`A file may hold at most ${MAX_EDIT_BYTES / MEGABYTE} MB.`);
    if (before?.equals(after)) return 'The file already has this content.';

    await changes.beforeWrite(context, path, before);
    const replacement = { path, base64: after.toString('base64'), expectedDigest: digest(before) };
    const outcome = context.signal.aborted ? 'changed' : await context.workspace.replaceFile(replacement);
    if (outcome !== 'replaced') {
      await changes.cancelWrite(context, path);
      throw new Error(REFUSALS[outcome]);
    }
    await changes.afterWrite(context, path);
    return `${before ? 'Changed' : 'Created'} ${named}.`;
  }

  return [
    defineTool({
      name: 'write_file',
      description: 'Create or replace a text file.',
      parameters: z.object({ path: z.string().min(1), content: z.string() }),
      action: ({ path }) => ({ kind: 'write', path }),
      run: ({ path, content }, context) =>
        write(context, path, async (before) =>
          before ? rewriteText(before, (text) => withLineEndingsOf(text, content)) : Buffer.from(content),
        ),
    }),
    defineTool({
      name: 'edit_file',
      description: 'Replace exact text, which must occur once unless all is set.',
      parameters: z.object({
        path: z.string().min(1),
        old_text: z.string().min(1),
        new_text: z.string(),
        all: z.boolean().optional(),
      }),
      action: ({ path }) => ({ kind: 'write', path }),
      run: ({ path, old_text: oldText, new_text: newText, all = false }, context) =>
        write(context, path, async (before) => {
          if (!before) throw new Error(`There is no file ${path}. Create it with write_file.`);
          return rewriteText(before, (text) => applyEdit(text, { oldText, newText, all }));
        }),
    }),
  ];
}
