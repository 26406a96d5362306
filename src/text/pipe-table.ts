import type { StateBlock } from 'markdown-it';

const DELIMITER_CELL = /^:?-+:?$/;
const CELL_PIECE = /\\.|`[^`]*`|\||[^\\`|]+|./gs;

/** A `|` inside inline code does not end a cell: models seldom escape it. */
export function tableCells(row: string): string[] {
  const cells: string[] = [];
  let cell = '';
  for (const piece of row.trim().replace(/^\|/, '').match(CELL_PIECE) ?? []) {
    if (piece === '|') cells.push(cell.trim());
    cell = piece === '|' ? '' : cell + piece.replaceAll('\\|', '|');
  }
  return cell ? [...cells, cell.trim()] : cells;
}

/**
 * A block rule that yields a table as one token, with its rows as `content`. The standard rule drops the surplus cells
 * of a long row and pads a short one, so it can lose text, and turn a kilobyte into 200,000 tokens.
 */
export function pipeTable(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const rowAt = (line: number): string | undefined => {
    const indent = (state.sCount[line] ?? 0) - state.blkIndent;
    if (line >= endLine || indent < 0 || indent > 3) return undefined;
    const text = state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
    return text.includes('|') && !/^(?:```|~~~|>|[-*+] |#+ )/.test(text) ? text : undefined;
  };
  const delimiter = rowAt(startLine + 1);
  if (!delimiter || !/^[|:\s-]+$/.test(delimiter) || !rowAt(startLine)) return false;
  if (!delimiter.includes('-') || !tableCells(delimiter).every((cell) => DELIMITER_CELL.test(cell))) return false;
  if (silent) return true;

  const rows: string[] = [];
  for (let row = rowAt(startLine); row; row = rowAt(startLine + rows.length)) rows.push(row);
  state.line = startLine + rows.length;
  const token = state.push('table', 'table', 0);
  token.content = rows.join('\n');
  token.map = [startLine, state.line];
  return true;
}
