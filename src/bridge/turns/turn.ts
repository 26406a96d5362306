import { mkdirSync } from 'node:fs';
import type { Agent, TurnResult } from '../../agents/agent.ts';
import { describeError } from '../../base/errors.ts';
import { StoreError } from '../../store/store.ts';
import type { Transcript, UserEntry } from '../../store/transcript.ts';
import type { ChangeLog, ChangeSummary } from '../../tools/changes/change-log.ts';
import { createToolbox } from '../../tools/toolbox.ts';
import { explainFailure } from '../failure.ts';
import type { TurnScope } from '../feature.ts';
import { type InboxItem, listIds } from '../inbox/inbox.ts';
import { joinBlocks } from '../outbox/plan.ts';
import type { Records } from '../records.ts';
import { baseInstructions } from './instructions.ts';
import { sendOutboxFolder } from './outbox-folder.ts';
import { Progress } from './progress.ts';
import { createToolContext, type TurnControl } from './tool-context.ts';
import { changeLine, footerOf, headerOf, notesOf } from './trimmings.ts';
import type { MessageReader } from './user-entry.ts';

export interface TurnParts {
  records: Records;
  reader: MessageReader;
  changes: ChangeLog;
  builtinAgent: Agent;
}

export interface RunningTurn extends Omit<TurnControl, 'id'> {
  workedMs(): number;
}

/** One piece of work in a session, from its queued messages to the commit that swaps them for the answer. */
export class Turn {
  readonly #parts: TurnParts;
  readonly #scope: TurnScope;
  readonly #items: InboxItem[];
  readonly #transcript: Transcript;
  readonly #control: TurnControl & RunningTurn;
  readonly #progress: Progress;
  /** Files that could not be sent; said together with the answer. */
  #unsent: string[] = [];
  #concluded = false;

  constructor(parts: TurnParts, scope: TurnScope, transcript: Transcript, running: RunningTurn) {
    this.#parts = parts;
    this.#transcript = transcript;
    // After a crash, the turn is about the messages that it had taken; later ones wait for its next step.
    const taken = scope.items.filter((item) => this.#positionOf(item) !== undefined);
    this.#items = taken.length > 0 ? taken : [...scope.items];
    this.#scope = { ...scope, items: this.#items };
    this.#control = { ...running, id: String(this.#items[0]?.id) };
    this.#progress = new Progress(parts.records, {
      session: scope.session,
      workedMs: () => running.workedMs(),
      step: () => transcript.recent.findLast(({ entry }) => entry.type !== 'assistant')?.position ?? 0,
      header: (opening) => headerOf(parts.records, this.#scope, opening),
    });
  }

  get items(): readonly InboxItem[] {
    return this.#items;
  }

  /** Its answer is in the outbox. */
  get concluded(): boolean {
    return this.#concluded;
  }

  /** Throws when the turn is aborted or the disk fails. Any other failure becomes its answer. */
  async run(): Promise<void> {
    const { records } = this.#parts;
    const { signal } = this.#control;
    records.inbox.countAttempt(this.#items);
    const watching = notesOf(this.#scope).fromDesk ? undefined : this.#progress.watch();
    let outcome: TurnResult | string;
    try {
      outcome = await this.#work();
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof StoreError) throw error;
      records.log.error(`Turn ${this.#control.id} failed: ${describeError(error)}`);
      outcome = explainFailure(records, this.#scope.contact, error);
      this.#keepFragment();
    } finally {
      watching?.[Symbol.dispose]();
    }
    if (this.#usedTools()) this.#unsent = await sendOutboxFolder(records, this.#scope);
    const changes = await this.#changes();
    signal.throwIfAborted();
    this.#conclude(outcome, changes);
    this.#concluded = true;
    await this.#transcript.synced();
  }

  /** After /stop, the user still hears of the files that have changed. */
  async reportChanges(): Promise<void> {
    const { records } = this.#parts;
    const { id: sessionId, contactId } = this.#scope.session;
    const changes = await this.#changes();
    if (!changes || records.closing.aborted || notesOf(this.#scope).fromDesk) return;
    const header = headerOf(records, this.#scope, false);
    records.outbox.post({ contactId, sessionId, header, markdown: changeLine(records, this.#scope, changes) });
  }

  /** Leaves no trace of the turn in its session. */
  erase(): void {
    const start = this.#start();
    if (start !== undefined) this.#transcript.discardFrom(start);
    this.#progress.forget();
  }

  async #work(): Promise<TurnResult | string> {
    const { records, builtinAgent } = this.#parts;
    const { features, settings, store, inbox, chatSettings } = records;
    const scope = this.#scope;
    const transcript = this.#transcript;
    mkdirSync(scope.chatFolder, { recursive: true, mode: 0o700 });
    const [instructions, tools, [agent = builtinAgent]] = await Promise.all([
      features.collect((feature) => feature.instructions?.(scope)),
      features.collect((feature) => feature.tools?.(scope)),
      features.collect((feature) => feature.agent?.(scope)),
      features.collect((feature) => feature.turnStarted?.(scope)),
      this.#append(this.#items),
      inbox.synced(),
    ]);
    // Asking a model changes nothing, but an agent of the user's own may act at once.
    if (agent !== builtinAgent) await store.synced();
    if (this.#messages().every(({ text, files, problems }) => problems && !text && !files)) return '';
    const context = createToolContext(records, scope, this.#control);
    const allowed = tools.flat().filter(({ name }) => !features.some((feature) => feature.forbidsTool?.(scope, name)));
    const toolbox = createToolbox({ ...records, tools: allowed, context, transcript });
    return agent.run({
      sessionId: scope.session.id,
      folder: scope.folder,
      transcript,
      instructions: joinBlocks(baseInstructions(scope, settings.get('language')), ...instructions),
      model: chatSettings.override(scope.contact.id, 'model'),
      toolbox: { ...toolbox, execute: (call) => store.synced().then(() => toolbox.execute(call)) },
      toolContext: context,
      signal: this.#control.signal,
      workedMs: () => this.#control.workedMs(),
      takeNewMessages: () => this.#takeNewMessages(),
      onText: (read) => this.#progress.onText(read),
    });
  }

  async #takeNewMessages(): Promise<void> {
    // Before the first step there is no work to steer, and a later message is better off with an answer of its own.
    if (!this.#usedTools()) return;
    const { inbox } = this.#parts.records;
    const others = inbox.queuedIn(this.#scope.session.id).filter(({ id }) => !this.#items.some((own) => own.id === id));
    const fresh = sameVoice([...this.#items, ...others]).slice(this.#items.length);
    this.#items.push(...fresh);
    inbox.countAttempt(fresh);
    await this.#append(fresh);
  }

  async #append(items: InboxItem[]): Promise<void> {
    const unread = items.filter((item) => this.#positionOf(item) === undefined);
    const read = await Promise.all(
      unread.map((item) => this.#parts.reader.read(this.#scope, item, this.#control.signal)),
    );
    this.#control.signal.throwIfAborted();
    for (const entry of read) this.#transcript.append(entry);
    const { id, news } = this.#scope.session;
    if (news && unread[0] === this.#items[0]) this.#parts.records.sessions.update(id, { news: '' });
  }

  /** What the user has read of a failed answer goes on record, or the model would say it all again. */
  #keepFragment(): void {
    const { clock, chatSettings } = this.#parts.records;
    const text = this.#progress.shownOfStep();
    const model = chatSettings.get(this.#scope.contact.id, 'model');
    if (text)
      this.#transcript.append({ type: 'assistant', at: clock.now(), text, toolCalls: [], model, truncated: true });
  }

  async #changes(): Promise<ChangeSummary | undefined> {
    const { records, changes } = this.#parts;
    if (this.#scope.confined || !this.#usedTools()) return undefined;
    return changes.summary(this.#scope.session.id, this.#control.id).catch((error: unknown) => {
      records.log.warn(`Turn ${this.#control.id} goes without its count of changes: ${describeError(error)}`);
      return undefined;
    });
  }

  #conclude(outcome: TurnResult | string, changes: ChangeSummary | undefined): void {
    const { records } = this.#parts;
    const { store, inbox, outbox, sessions, menus, approvals, features, clock, log } = records;
    const scope = this.#scope;
    const { contact, session, sender } = scope;
    const result = typeof outcome === 'string' ? undefined : outcome;
    const whole = typeof outcome === 'string' ? outcome : outcome.text;
    const { markdown, opening } = result ? this.#progress.remainderOf(whole) : { markdown: whole, opening: true };
    const { fromDesk, replaces } = notesOf(scope);
    const offered = this.#items.findLast(({ notes }) => notes.offer);
    store.commit(() => {
      inbox.remove(this.#items);
      this.#progress.forget();
      sessions.update(session.id, { usedAt: clock.now() });
      void features.collect((each) => (result ? each.answered?.(scope, result) : each.explained?.(scope, whole)));
      if (fromDesk || (result && !changes && features.some((feature) => feature.replacesAnswer?.(scope)))) return;
      approvals.noteAnswer(session);
      menus.closeIfOnlyCommands(contact.id);
      if (offered?.notes.offer)
        menus.open(contact.id, [{ kind: 'forward', projectId: offered.notes.offer, message: offered.message }]);
      if (replaces) outbox.withdraw(replaces);
      outbox.post({
        contactId: contact.id,
        sessionId: session.id,
        tag: replaces,
        markdown: joinBlocks(...this.#messages().flatMap(({ problems = [] }) => problems), ...this.#unsent, markdown),
        whole,
        header: headerOf(records, scope, opening),
        footer: footerOf(records, scope, result, changes),
        mention: contact.isGroup ? sender : undefined,
      });
    });
    log.info(
      `Message ${listIds(this.#items)}: ${result ? `answered by ${result.model}` : 'explained'}, in session ${session.id}.`,
    );
  }

  #positionOf({ id }: InboxItem): number | undefined {
    return this.#transcript.recent.findLast(({ entry }) => entry.type === 'user' && entry.inboxId === id)?.position;
  }

  #start(): number | undefined {
    return this.#items.map((item) => this.#positionOf(item)).find((position) => position !== undefined);
  }

  #messages(): UserEntry[] {
    const start = this.#start() ?? Infinity;
    return this.#transcript.recent.flatMap(({ position, entry }) =>
      position >= start && entry.type === 'user' ? [entry] : [],
    );
  }

  #usedTools(): boolean {
    const start = this.#start() ?? Infinity;
    return this.#transcript.recent.some(({ position, entry }) => position > start && 'callId' in entry);
  }
}

/** The leading messages that can share an answer: from one sender, and wanting it in the same place. */
export function sameVoice(items: InboxItem[]): InboxItem[] {
  const voiceOf = ({ message, notes }: InboxItem): string => `${message.sender.id} ${notes.fromDesk} ${notes.header}`;
  const end = items.findIndex((item, index) => index > 0 && voiceOf(item) !== voiceOf(items[index - 1] ?? item));
  return end === -1 ? items : items.slice(0, end);
}
