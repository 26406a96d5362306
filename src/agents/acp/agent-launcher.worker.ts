// Runs under the supervisor, which gives a program no input: joins an agent's input and output to the bridge's socket.
import { connect } from 'node:net';
import { execa } from 'execa';

export interface LauncherJob {
  file: string;
  args: string[];
  socket: string;
}

const { WECHAT_AGENT_JOB: job = '', ELECTRON_RUN_AS_NODE: _forThisProcess, ...env } = process.env;
const { file, args, socket } = JSON.parse(job) as LauncherJob;
const bridge = connect(socket);
// Unlike Node's own spawn, execa starts the `.cmd` files that npm installs on Windows.
const agent = execa(file, args, { env, extendEnv: false, stderr: 'inherit', buffer: false, reject: false });
bridge.pipe(agent.stdin);
agent.stdout.pipe(bridge, { end: false });
// A process that it leaves behind may hold its output open, so the exit counts and not the end of the output.
agent.nodeChildProcess.on('exit', (code) => bridge.end(() => process.exit(code ?? 1)));
agent.nodeChildProcess.on('error', (error) => process.stderr.write(`${error.message}\n`, () => process.exit(1)));
