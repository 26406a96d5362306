import '@vscode/codicons/dist/codicon.css';
import '../shared/controls.css';
import './layout.css';
import { type JSX, render } from 'preact';
import type { ConsoleContract, ConsoleState } from '../../src/editor/console/requests.ts';
import { connect } from '../connect.ts';
import { Choices } from '../shared/choices.tsx';
import { local } from '../shared/language.ts';
import { Chats } from './chats/page.tsx';
import { HostContext, useKept } from './host.ts';
import { Memory } from './memory/page.tsx';
import { Overview } from './overview/page.tsx';
import { phrases } from './phrases.ts';
import { Settings } from './settings/page.tsx';

const PAGES = { overview: Overview, chats: Chats, memory: Memory, settings: Settings };
type PageId = keyof typeof PAGES;

function Console(): JSX.Element {
  const say = local(phrases);
  const [pageId, setPageId] = useKept<PageId>('page', 'overview');
  const Page = PAGES[pageId];
  const tabs = (Object.keys(PAGES) as PageId[]).map((id) => ({ id, content: say.pages[id] }));
  return (
    <>
      <Choices kind="tabs" label={say.console} items={tabs} selected={pageId} onSelect={setPageId} />
      <div class="page" role="tabpanel" aria-label={say.pages[pageId]}>
        <Page />
      </div>
    </>
  );
}

function start(): void {
  // After the first state, the page's own copy is the newer one.
  let kept: ConsoleState['kept'] | undefined;
  const request = connect<ConsoleContract>((state) => {
    kept ??= state.kept;
    render(
      <HostContext.Provider value={{ request, kept, revisions: state.revisions }}>
        <Console />
      </HostContext.Provider>,
      document.body,
    );
  });
}

start();
