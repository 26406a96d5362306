import { randomInt, randomUUID } from 'node:crypto';
import { MINUTE_MS } from '../../base/clock.ts';
import { codeBlock } from '../../text/format.ts';
import type { ApprovalRequest, Verdict } from '../../tools/tool.ts';
import type { Core } from '../core.ts';
import type { Delivery } from '../outbox/courier.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { joinBlocks } from '../outbox/plan.ts';
import { phrases as bridgePhrases } from '../phrases.ts';
import type { Projects } from '../projects.ts';
import type { Session } from '../sessions.ts';
import type { ApprovalChoice, OpenApproval } from './approval.ts';
import { phrases } from './phrases.ts';
import { type Answer, type PromptState, readAnswer } from './reply.ts';

/** After this long a "好" is more likely about something else, so the question is put again first. */
const PAUSE_AFTER_MS = 10 * MINUTE_MS;

const TAG = 'approval:';

interface Prompt extends PromptState {
  approval: OpenApproval;
  /** Absent when only the desk may answer. */
  tag: string | undefined;
  /** A part of its latest showing went without proof. */
  doubtful: boolean;
  pauseTimer?: Disposable;
  resolve(verdict: Verdict): void;
}

export interface Asker {
  session: Session;
  /** False for a guest's turn and for one typed at the desk. */
  askPhone: boolean;
  signal: AbortSignal;
}

/**
 * Steps that wait for a yes, on the phone and at the desk; the first answer wins. Nothing here is stored but the
 * grants: a turn that resumes after a crash asks again, and a yes to the old prompt counts for nothing.
 */
export class Approvals {
  readonly #core: Core;
  readonly #outbox: Outbox;
  readonly #projects: Projects;
  readonly #prompts = new Set<Prompt>();

  constructor(core: Core, outbox: Outbox, projects: Projects) {
    this.#core = core;
    this.#outbox = outbox;
    this.#projects = projects;
    outbox.onDelivery((delivery) => this.#delivered(delivery));
  }

  withdrawStalePrompts(): void {
    this.#outbox.withdraw(TAG);
  }

  get open(): OpenApproval[] {
    return [...this.#prompts].map((prompt) => prompt.approval);
  }

  isGranted(sessionId: string, request: ApprovalRequest): boolean {
    const sql = 'SELECT 1 FROM grants WHERE sessionId = ? AND subject = ?';
    return request.reason !== 'interrupted' && this.#core.store.get(sql, sessionId, grantOf(request)) !== undefined;
  }

  /** Rejects with the signal's reason when the turn is stopped. */
  async ask(request: ApprovalRequest, { session, askPhone, signal }: Asker): Promise<Verdict> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<Verdict>();
    const id = randomUUID();
    const projectName = this.#projects.nameOf(session.projectId, '');
    const prompt: Prompt = {
      approval: { ...request, id, contactId: session.contactId, sessionId: session.id, projectName },
      tag: askPhone ? TAG + id : undefined,
      code: this.#unusedCode(session.contactId),
      sessionId: session.id,
      shownAt: undefined,
      confirmed: false,
      ambiguous: false,
      overtaken: false,
      doubtful: false,
      paused: false,
      resolve,
    };
    const stop = (): void => reject(signal.reason);
    signal.addEventListener('abort', stop);
    try {
      this.#prompts.add(prompt);
      this.#core.log.info(`Session ${session.id} waits for approval #${prompt.code} (${request.reason}).`);
      this.#core.desk.changed('state');
      this.#show(prompt);
      return await promise;
    } finally {
      signal.removeEventListener('abort', stop);
      this.#close(prompt, false);
    }
  }

  answerAtDesk(approvalId: string, choice: ApprovalChoice): void {
    const prompt = [...this.#prompts].find(({ approval }) => approval.id === approvalId);
    if (prompt) this.#settle(prompt, choice, false);
  }

  waitsOnPhone(contactId: string): boolean {
    return this.#onPhone(contactId).length > 0;
  }

  /** A session has answered in this chat. */
  noteAnswer({ id, contactId }: Session): void {
    for (const prompt of this.#onPhone(contactId)) prompt.overtaken ||= prompt.sessionId !== id;
  }

  /** Takes an admin's message. Returns what became of it: `consumed` needs no further answer. */
  hear(contactId: string, answer: Answer): { consumed: boolean; guides?: string } {
    const prompts = this.#onPhone(contactId);
    const reading = readAnswer(prompts, answer);
    const unclear = reading.kind === 'ask-again' ? reading : undefined;
    for (const prompt of prompts) {
      if (prompt.paused || unclear?.prompts.includes(prompt)) this.#show(prompt, unclear?.notOpen);
    }
    switch (reading.kind) {
      case 'answer':
        this.#settle(reading.prompt, reading.choice, true);
        return { consumed: true };
      case 'guidance':
        this.#settle(reading.prompt, 'deny', true, answer.text);
        return { consumed: false, guides: reading.prompt.sessionId };
      case 'ask-again':
        return { consumed: reading.consumed };
      case 'unrelated':
        return { consumed: false };
    }
  }

  #onPhone(contactId: string): Prompt[] {
    return [...this.#prompts].filter(({ approval, tag }) => tag && approval.contactId === contactId);
  }

  #show(prompt: Prompt, notOpen?: string): void {
    const { tag, code, approval } = prompt;
    if (!tag) return;
    const language = this.#core.settings.get('language');
    const say = phrases[language];

    const numbered = prompt.ambiguous || prompt.doubtful || this.#onPhone(approval.contactId).length > 1;
    const markdown = joinBlocks(
      notOpen && say.notOpen(notOpen),
      `**${say.heading}** #${code}${say.where(approval.projectName || bridgePhrases[language].daily)}`,
      (say.verbs[approval.kind] ?? '') + say.reasons[approval.reason],
      codeBlock(withControlsShown(approval.subject)),
      say.howToAnswer(numbered ? ` ${code}` : ''),
    );
    if (prompt.paused || !prompt.confirmed) prompt.shownAt = undefined;
    prompt.doubtful = prompt.paused = prompt.overtaken = false;
    prompt.pauseTimer?.[Symbol.dispose]();
    this.#outbox.withdraw(tag);
    this.#outbox.post({ contactId: approval.contactId, sessionId: approval.sessionId, tag, markdown });
  }

  #delivered({ tag, confirmed, complete, startedAt }: Delivery): void {
    const prompt = [...this.#prompts].find((each) => each.tag === tag);
    if (!prompt) return;
    prompt.doubtful ||= !confirmed;
    if (!complete) return;
    prompt.confirmed ||= !prompt.doubtful;
    prompt.shownAt ??= startedAt;
    prompt.pauseTimer?.[Symbol.dispose]();
    prompt.pauseTimer = this.#core.clock.after(PAUSE_AFTER_MS, () => {
      prompt.paused = true;
      this.#core.log.info(`Approval #${prompt.code} is paused until the user writes.`);
    });
  }

  #settle(prompt: Prompt, choice: ApprovalChoice, fromPhone: boolean, guidance?: string): void {
    const { store, log } = this.#core;
    if (choice === 'session') {
      store.run('INSERT OR IGNORE INTO grants VALUES (?, ?)', prompt.sessionId, grantOf(prompt.approval));
    }
    log.info(`Approval #${prompt.code}: ${choice}, from the ${fromPhone ? 'phone' : 'desk'}.`);
    this.#close(prompt, fromPhone);
    prompt.resolve(choice === 'deny' ? { allowed: false, guidance } : { allowed: true });
  }

  #close(prompt: Prompt, fromPhone: boolean): void {
    if (!this.#prompts.delete(prompt)) return;
    prompt.pauseTimer?.[Symbol.dispose]();
    this.#core.desk.changed('state');
    if (!prompt.tag) return;
    if (!fromPhone) for (const other of this.#onPhone(prompt.approval.contactId)) other.ambiguous = true;
    this.#outbox.withdraw(prompt.tag);
  }

  #unusedCode(contactId: string): string {
    const taken = this.#onPhone(contactId).map((prompt) => prompt.code);
    const code = String(randomInt(100, 1000));
    return taken.includes(code) ? this.#unusedCode(contactId) : code;
  }
}

function grantOf({ kind, subject }: ApprovalRequest): string {
  return `${kind} ${subject}`;
}

/** Invisible characters could hide or reorder what the user is agreeing to. */
function withControlsShown(subject: string): string {
  return subject.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`,
  );
}
