import type { Language } from '../base/language.ts';
import type { Bridge } from '../bridge/bridge.ts';
import { joinBlocks } from '../bridge/outbox/plan.ts';
import { phrases } from '../bridge/phrases.ts';
import type { Entry } from '../store/transcript.ts';
import { codeBlock } from '../text/format.ts';
import { timeStamp } from '../text/stamp.ts';

const HEADINGS = { zh: { user: '用户', summary: '摘要' }, en: { user: 'User', summary: 'Summary' } };

/** A whole session as a document. */
export async function sessionMarkdown(
  { sessions, transcripts }: Bridge,
  sessionId: string,
  language: Language,
): Promise<string> {
  const blocks: string[] = [];
  for await (const { entry } of transcripts.backwards(sessionId)) blocks.push(render(entry, language));
  blocks.push(`# ${sessions.get(sessionId).title || phrases[language].untitled}`);
  return `${blocks.filter(Boolean).reverse().join('\n\n')}\n`;
}

function render(entry: Entry, language: Language): string {
  const heading = (who: string): string => `## ${who} ${timeStamp(entry.at)}`;
  switch (entry.type) {
    case 'user':
      return joinBlocks(
        heading(HEADINGS[language].user),
        entry.quote?.replace(/^/gm, '> '),
        entry.text,
        entry.files?.map(({ path }) => `- ${path}`).join('\n'),
      );
    case 'assistant':
      return joinBlocks(
        heading(entry.model),
        entry.text,
        ...entry.toolCalls.map((call) => codeBlock(`${call.name} ${call.arguments}`)),
      );
    case 'tool-result':
      return codeBlock(entry.text);
    case 'summary':
      return joinBlocks(heading(HEADINGS[language].summary), entry.text);
    case 'tool-start':
      return '';
  }
}
