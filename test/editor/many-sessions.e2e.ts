import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { migrations } from '../../src/store/migrations.ts';
import { openStore } from '../../src/store/open.ts';
import { recordingLog } from '../support/basics.ts';
import { startDesk } from './desk.ts';

async function addSessions(folder: string, count: number) {
  const store = await openStore({
    folder,
    migrations,
    log: recordingLog(),
    onProblem: (error) => expect.fail(String(error)),
  });
  store.run(
    `WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
     INSERT INTO sessions (id, contactId, projectId, title, usedAt)
     SELECT 'old-' || n, contactId, projectId, 'Old session ' || n, usedAt - n FROM numbers, (SELECT * FROM sessions LIMIT 1)`,
    count,
  );
  await store.close();
}

test('the sidebar shows 10,000 sessions a page at a time', async () => {
  const desk = await startDesk({ withModel: true });
  onTestFinished(() => desk.close());
  const before = await desk.workbench.openWindow();
  await desk.logIn(before);
  desk.phone.send('hello');
  await desk.sees('hello');
  const host = before.extensionHostPid()!;
  await before.close();
  await expect.poll(() => isRunning(host)).toBe(false);
  await addSessions(
    join(desk.workbench.userDataFolder, 'User/globalStorage/wechat-bridge.wechat-bridge/store'),
    10_000,
  );

  const window = await desk.workbench.openWindow();
  await window.openViewContainer('WeChat');
  const rowCount = () => window.treeRow('Old session').getAttribute('aria-setsize');
  await expect.poll(rowCount).toBe('51');
  await window.treeRow('Old session').click();
  await window.page.locator('.sidebar').getByRole('tree').last().press('End');
  await window.treeRow('Show more').click();
  await expect.poll(rowCount).toBe('101');
});

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
