export interface Persona {
  id: string;
  name: string;
  emoji: string;
  summary: string;
  /** Goes into the system prompt. */
  prompt: string;
}

const DEFAULT_EMOJI = '🙂';
const FRONT_MATTER = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/;
const FIELD = /^(name|emoji|summary)\s*[:：](.*)$/i;
const TITLE = /^[#＃][^\S\n]+(.+)/;

/** The text is the prompt. Front matter may give a name, an emoji and a summary; else a title gives the name. */
export function parsePersona(id: string, markdown: string): Persona {
  const text = markdown
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
  const [head = '', lines = ''] = FRONT_MATTER.exec(text) ?? [];
  const fields = new Map(
    lines.split('\n').map((line) => {
      const [, key = '', value = ''] = FIELD.exec(line.trim()) ?? [];
      return [key.toLowerCase(), value.trim().replace(/^["'“](.*)["'”]$/, '$1')];
    }),
  );
  const prompt = text.slice(head.length).trim();
  if (!prompt) throw new Error('The file holds no text that describes the persona.');
  return {
    id,
    name: fields.get('name') || TITLE.exec(prompt)?.[1] || id,
    emoji: fields.get('emoji') || DEFAULT_EMOJI,
    summary: fields.get('summary') ?? '',
    prompt,
  };
}

export function personaMarkdown({ name, emoji, summary, prompt }: Omit<Persona, 'id'>): string {
  const fields = Object.entries({ name, emoji, summary }).map(
    ([key, value]) => `${key}: ${value.replace(/\s+/g, ' ')}`,
  );
  return `---\n${fields.join('\n')}\n---\n\n${prompt.trim()}\n`;
}
