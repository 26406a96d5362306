import { typeCommand } from '../editor-steps.ts';
import { LONG_TITLE } from '../features/seed.ts';
import { MEMORY, ROUNDS, type Scene } from './scene.ts';
import { timeUntilShown } from './stopwatch.ts';

export async function measurePalette({ window, row }: Scene) {
  const { page } = window;
  const close = async () => {
    await page.keyboard.press('Escape');
    await page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
  };
  const list = async (name: string, text: string, prepare: () => Promise<void>) => {
    await row(`palette: ${name}`, ROUNDS, async () => {
      await close();
      await prepare();
      const sight = { selector: '.quick-input-list .monaco-list-row', text };
      return timeUntilShown(page, () => page.keyboard.press('Enter'), sight);
    });
  };

  await list("a list of VS Code's own, the floor", 'Warning', () => typeCommand(window, 'Developer: Set Log Level'));
  await list('Switch Project', 'Daily', () => typeCommand(window, 'WeChat: Switch Project'));
  await list('Switch Session', LONG_TITLE, () => typeCommand(window, 'WeChat: Switch Session'));
  await list('Search Memories', MEMORY, async () => {
    await window.runCommand('WeChat: Search Memories');
    await page.locator('.quick-input-title', { hasText: 'What would the model recall' }).waitFor();
    await page.locator('.quick-input-box input').fill(MEMORY);
  });
  await close();
}
