import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { errorCode } from '../../base/errors.ts';
import type { Settings } from '../../settings/settings.ts';
import { childEnvironment } from '../../tools/commands/environment.ts';

const MAX_CAUSE_CHARS = 300;

/** 2147483649 is ES_CONTINUOUS | ES_SYSTEM_REQUIRED. */
const WINDOWS_SCRIPT = [
  "$ErrorActionPreference = 'Stop'",
  "$call = '[DllImport(' + [char]34 + 'kernel32.dll' + [char]34 + ')] public static extern uint SetThreadExecutionState(uint flags);'",
  '$power = Add-Type -MemberDefinition $call -Name Power -Namespace WeChatBridge -PassThru',
  'if ($power::SetThreadExecutionState([uint32]2147483649) -eq 0) { exit 1 }',
  '[void][Console]::In.ReadToEnd()',
].join('; ');

/** Each holds off sleep until its input ends. The OS ends that input when this process dies, however it dies. */
function inhibitorCommand(): [string, ...string[]] {
  if (process.platform === 'darwin') return ['caffeinate', '-i', 'cat'];
  if (process.platform !== 'win32') {
    return ['systemd-inhibit', '--what=sleep', '--who=WeChat Bridge', '--why=Answering chat messages', 'cat'];
  }
  const powershell = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe');
  return [powershell, '-NoProfile', '-NonInteractive', '-InputFormat', 'None', '-Command', WINDOWS_SCRIPT];
}

/** Keeps the computer awake through the OS's own program. */
export class Inhibitor implements Disposable {
  readonly #settings: Settings;
  readonly #onFailure: (cause: string) => void;
  #child: ChildProcess | undefined;

  constructor(settings: Settings, onFailure: (cause: string) => void) {
    this.#settings = settings;
    this.#onFailure = onFailure;
  }

  get isHolding(): boolean {
    return this.#child !== undefined;
  }

  hold(): void {
    if (this.#child) return;
    const [program, ...args] = inhibitorCommand();
    const env = childEnvironment(this.#settings);
    const child = spawn(program, args, { env, stdio: ['pipe', 'ignore', 'pipe'], windowsHide: true });
    this.#child = child;
    let complaint = '';
    const fail = (cause: string): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      this.#onFailure(`${program}: ${cause}`);
    };
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      complaint = (complaint + text).slice(0, MAX_CAUSE_CHARS);
    });
    child.on('error', (error) => fail(errorCode(error) === 'ENOENT' ? 'not installed' : error.message));
    child.on('close', (code, signal) => fail(complaint.trim() || `ended with ${code ?? signal}`));
  }

  release(): void {
    this.#child?.stdin?.destroy();
    this.#child = undefined;
  }

  [Symbol.dispose](): void {
    this.release();
  }
}
