import type { StateInline } from 'markdown-it';

const PATH_ROOT = /(?:\b[A-Za-z]:|%\w+%|(?<![\w.])\.\.?|~)$/;
/** Enough for `%LOCALAPPDATA%` and its like. */
const MAX_ROOT_CHARS = 32;
const PATH_REST = /\\(?:\\\*|[^\s`*|<>"[\](),;，。；：、（）])*/y;
const WITHOUT_DRIVE = /^\\\\[\w.$-]+\\|^\\[A-Za-z\d][\w.-]*\\[^_*]|^\\\.[A-Za-z]/;
/** Enough to see a server's or a first folder's name. */
const LOOKAHEAD_CHARS = 64;

/** An inline rule that takes `C:\Users\me\.ssh` whole, where Markdown would read `\.` as an escaped dot. */
export function windowsPath(state: StateInline, silent: boolean): boolean {
  if (silent || state.src[state.pos] !== '\\') return false;
  const root = PATH_ROOT.exec(state.pending.slice(-MAX_ROOT_CHARS))?.[0] ?? '';
  if (!root && !WITHOUT_DRIVE.test(state.src.slice(state.pos, state.pos + LOOKAHEAD_CHARS))) return false;
  PATH_REST.lastIndex = state.pos;
  const rest = (PATH_REST.exec(state.src)?.[0] ?? '').slice(0, state.posMax - state.pos);
  if (rest === '\\' && !root.endsWith(':')) return false;
  state.pending = state.pending.slice(0, state.pending.length - root.length);
  state.push('windows_path', '', 0).content = root + rest;
  state.pos += rest.length;
  return true;
}
