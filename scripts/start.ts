import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_VSIX, packageExtension, PROJECT_ROOT } from './build/vsix.ts';
import { findCodeCommand, openInBrowser, openOnDesktop, untilInterrupted } from './launch/editor.ts';

/** The browser keeps the login for one address, so the port is the same on every start. */
const DEFAULT_PORT = '8790';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    port: { type: 'string', default: DEFAULT_PORT },
    profile: { type: 'string', default: join(homedir(), '.local', 'share', 'wechat-bridge') },
  },
});
const folder = resolve(positionals[0] ?? PROJECT_ROOT);
const nextStep = '\nIn the editor, press F1 and run "WeChat: Log In", then "WeChat: Set Up Model".';

await packageExtension(DEFAULT_VSIX);
const code = findCodeCommand();
if (code) {
  await openOnDesktop(code, DEFAULT_VSIX, folder);
  console.log(nextStep);
} else {
  const options = { profile: resolve(values.profile), port: Number(values.port), vsix: DEFAULT_VSIX };
  const server = await openInBrowser(options, folder);
  console.log(nextStep);
  await untilInterrupted();
  await server.stop();
}
