import { setTimeout } from 'node:timers/promises';
import { LONG_TITLE } from '../features/seed.ts';
import { ROUNDS, type Scene } from './scene.ts';
import { type Sight, timeUntilShown } from './stopwatch.ts';

const PAGE_ROWS = 50;
/** The activity bar ignores a second click on an icon within this time. */
const DOUBLE_CLICK_MS = 300;

const paneOf = (title: string) => `.sidebar .pane:has(.pane-header[aria-label*="${title}"])`;
const SESSIONS = paneOf('Sessions');
const MEMORIES = paneOf('Memories');
const LONG_SESSION_ROW = { selector: `${SESSIONS} .monaco-list-row`, text: LONG_TITLE };
const MEMORY_ROW = { selector: `${MEMORIES} [aria-level="2"]` };
/** A row of a list of memories that ends in "Show more…". */
const rowAmong = (pages: number) => ({ selector: `${MEMORY_ROW.selector}[aria-setsize="${pages * PAGE_ROWS + 1}"]` });

/** Leaves the side bar open. */
export async function measureTrees({ window, stage, size, inputs, row, skip }: Scene) {
  const { page } = window;
  const open = async () => {
    await setTimeout(DOUBLE_CLICK_MS);
    await window.openViewContainer('Explorer');
    return timeUntilShown(page, () => window.openViewContainer('WeChat'), LONG_SESSION_ROW, MEMORY_ROW);
  };
  await row('trees: first opening of the side bar', 1, open);
  await row('trees: opening it again', ROUNDS, open);

  // VS Code keeps the children of a folded row until the tree changes, so each round changes it from the phone.
  const expand = async (pane: string, label: string, change: string, child: Sight) => {
    const parent = page.locator(`${pane} .monaco-list-rows > [aria-level="1"]`, { hasText: label });
    const toggle = () => parent.locator('.monaco-tl-twistie').click();
    await toggle();
    await stage.command(change);
    return timeUntilShown(page, toggle, child);
  };
  await row("trees: expanding a project's sessions", ROUNDS, () => expand(SESSIONS, 'Daily', '/new', LONG_SESSION_ROW));
  const [largestScope, memory] = size.memories > 0 ? ['Chat events', rowAmong(1)] : ['You', MEMORY_ROW];
  await row('trees: expanding the largest memory scope', ROUNDS, () =>
    expand(MEMORIES, largestScope, `/remember ${inputs.sentence()}`, memory),
  );

  const showMore = 'trees: Show More, of memories';
  if (size.memories === 0) return skip(showMore);
  await row(showMore, ROUNDS, async (round) => {
    await page.locator(MEMORIES).getByRole('tree').press('End');
    return timeUntilShown(page, () => page.locator(MEMORIES).getByText('Show more').click(), rowAmong(round + 2));
  });
}

/** Once, since VS Code keeps the document for minutes after its tab has closed. Leaves it open. */
export function measureTranscript({ window, row }: Scene) {
  const heading = { selector: '.part.editor .view-line', text: LONG_TITLE };
  return row('trees: first Open Transcript of the longest session', 1, () =>
    timeUntilShown(window.page, () => window.treeRow(LONG_TITLE).click(), heading),
  );
}
