import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { asPicture } from '../media/picture.ts';
import { withTemporaryFile } from '../media/temporary-file.ts';
import type { ToolContext } from '../tool.ts';

/** What the model reads. Pictures go to the chat. */
export async function textOfResult(
  { content, structuredContent }: CallToolResult,
  context: ToolContext,
): Promise<string> {
  const texts: string[] = [];
  for (const block of content) texts.push(await textOfBlock(block, context));
  return texts.length === 0 && structuredContent ? JSON.stringify(structuredContent) : texts.join('\n');
}

async function textOfBlock(block: ContentBlock, context: ToolContext): Promise<string> {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
  if (block.type === 'resource') return 'text' in block.resource ? block.resource.text : `[${block.resource.uri}]`;
  const picture = asPicture(Buffer.from(block.data, 'base64'));
  if (!picture) return `[${block.mimeType} left out]`;
  await withTemporaryFile(picture, (path) => context.sendFile(path));
  return '[a picture, sent to the chat]';
}
