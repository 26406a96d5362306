import { typeCommand } from '../editor-steps.ts';
import { LONG_TITLE } from '../features/seed.ts';
import { ROUNDS, type Scene } from './scene.ts';
import { type Sight, timeUntilShown } from './stopwatch.ts';

/** Leaves the console open on the current session. */
export async function measureConsole({ window, size, row }: Scene) {
  const { page } = window;
  const view = window.webview();
  const openTab = (name: string) => view.getByRole('tab', { name }).click();
  const sessions = view.getByRole('listbox').getByRole('option');
  const tab = (name: string, ...sights: Sight[]) =>
    row(`console: the ${name} tab`, ROUNDS, async () => {
      await openTab('Overview');
      return timeUntilShown(page, () => openTab(name), ...sights);
    });

  await row('console: first paint', ROUNDS, async () => {
    await window.runCommand('View: Close All Editors');
    await typeCommand(window, 'WeChat: Open Console');
    return timeUntilShown(page, () => page.keyboard.press('Enter'), { selector: '.overview h2' });
  });
  if (size.memories > 0) {
    // The tab comes back to the scope that was chosen, and the seeded one is the second.
    await openTab('Memory');
    await view.getByLabel('Whose memories').selectOption({ index: 1 });
  }
  await tab('Memory', { selector: '.memory [role="option"]' }, { selector: '.curve' });
  await tab('Chats', { selector: '.side [role="option"]', text: LONG_TITLE }, { selector: '.conversation h2' });

  await row('console: opening the longest session', ROUNDS, async () => {
    await sessions.first().click();
    const open = () => sessions.filter({ hasText: LONG_TITLE }).click();
    const heading = { selector: '.conversation h2', text: LONG_TITLE };
    return timeUntilShown(page, open, heading, { selector: '.timeline article' });
  });

  const search = view.getByRole('searchbox');
  await row('console: searching sessions', ROUNDS, async () => {
    await search.fill('');
    const onlyMatch = { selector: '.side [role="option"]:only-child', text: LONG_TITLE };
    return timeUntilShown(page, () => page.keyboard.insertText(LONG_TITLE), onlyMatch);
  });
  await search.fill('');
  await sessions.filter({ has: view.locator('.codicon-device-mobile') }).click();
}
