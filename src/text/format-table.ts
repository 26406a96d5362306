import { type ChatStyle, formatInline } from './format-inline.ts';
import { tableCells } from './pipe-table.ts';

/** A longer heading, repeated in every row, would bury the values. */
const MAX_LABEL_CHARS = 30;

export function formatTable(source: string, style: ChatStyle): string {
  const [header = [], alignments = [], ...body] = source.split('\n').map(tableCells);
  const format = (cells: string[]): string[] =>
    cells.map((cell) => formatInline(cell.replace(/<br ?\/?>/gi, ' '), style));
  return style === 'plain'
    ? labelledRows(format(header), body.map(format))
    : markdownTable(format(header), alignments, body.map(format));
}

function markdownTable(header: string[], alignments: string[], body: string[][]): string {
  // A renderer hides the cells that have no heading.
  const width = body.reduce((widest, row) => Math.max(widest, row.length), header.length);
  const widen = (cells: string[], filler: string): string[] =>
    Array.from({ length: width }, (_, column) => cells[column] ?? filler);
  const delimiter = widen(alignments, '-').map((cell) => cell.replace(/-+/, '---'));
  return [widen(header, ''), delimiter, ...body]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

/** Columns cannot line up in a proportional font, so each value carries its heading. */
function labelledRows(header: string[], body: string[][]): string {
  if (body.length === 0 || header.some((label) => label.length > MAX_LABEL_CHARS)) {
    return [header, ...body].map((cells) => cells.join(' | ')).join('\n');
  }
  const labelled = (cell: string, column: number): string =>
    cell && header[column] ? `${header[column]}: ${cell}` : cell;
  return body.map((cells) => `• ${cells.map(labelled).filter(Boolean).join('; ')}`).join('\n');
}
