import type { Language } from '../base/language.ts';
import type { Bridge } from '../bridge/bridge.ts';
import { joinBlocks } from '../bridge/outbox/plan.ts';
import { phrases } from '../bridge/phrases.ts';
import type { Entry } from '../store/transcript.ts';
import { codeBlock } from '../text/format.ts';
import { timeStamp } from '../text/stamp.ts';

const HEADINGS = { zh: { user: '用户', summary: '摘要' }, en: { user: 'User', summary: 'Summary' } };

/** A long document stalls the extension host, first ours and then VS Code's Markdown support. */
const PAGE_CHARS = 100_000;

export interface MarkdownPage {
  title: string;
  text: string;
  /** Asks for the page before this one, if there is one. */
  earlier?: number;
}

/** A session as a document, in pages from its end. */
export async function sessionMarkdown(
  { sessions, transcripts }: Bridge,
  sessionId: string,
  language: Language,
  end?: number,
): Promise<MarkdownPage> {
  const title = sessions.get(sessionId).title || phrases[language].untitled;
  const blocks: string[] = [];
  let chars = 0;
  let earlier: number | undefined;
  for await (const { entry, position } of transcripts.backwards(sessionId, end)) {
    const block = render(entry, language);
    if (block) blocks.push(`\n${block}\n`);
    chars += block.length;
    if (chars < PAGE_CHARS || position === 0) continue;
    earlier = position;
    break;
  }
  return { title, text: blocks.reverse().join(''), earlier };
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
