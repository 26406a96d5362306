import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { vi } from 'vitest';

/** Takes the place of the OS's inhibitor on the PATH. Like it, it holds for as long as its last argument runs. */
export function standInInhibitor({ refuses = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'wechat-inhibitor-'));
  const record = join(folder, 'events');
  const holds = `for last; do :; done; echo held >> '${record}'; "$last"; echo released >> '${record}'`;
  const script = refuses ? `echo refused >> '${record}'; echo 'Access denied' >&2; exit 1` : holds;
  writeFileSync(record, '');
  for (const name of ['systemd-inhibit', 'caffeinate']) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  // VS Code takes its PATH from a login shell.
  writeFileSync(join(folder, '.profile'), `export PATH='${folder}':"$PATH"\n`);
  vi.stubEnv('HOME', folder);
  vi.stubEnv('DBUS_SYSTEM_BUS_ADDRESS', `unix:path=${join(folder, 'no-bus')}`);
  return {
    events: () => readFileSync(record, 'utf8').split('\n').filter(Boolean),
    remove: () => {
      vi.unstubAllEnvs();
      rmSync(folder, { recursive: true });
    },
  };
}
