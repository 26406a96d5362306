import { SECOND_MS, sleep } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Channel, SendOutcome } from '../../channels/channel.ts';
import type { Channels } from '../channels.ts';
import { type Contacts, recipientOf } from '../contacts.ts';
import { type Core, reportFault } from '../core.ts';
import { BOT_MARK } from '../groups/loop-guard.ts';
import type { Quotes } from '../quotes.ts';
import { type Budgets, sendsLeft } from './budget.ts';
import { Pace } from './pace.ts';
import type { Part, Parts } from './parts.ts';
import { phrases } from './phrases.ts';
import { joinBlocks } from './plan.ts';
import type { Spool } from './spool.ts';

const MAX_BACKOFF_MS = 30 * SECOND_MS;

/** A file that fails this often while the channel is up is given up, so that it does not block the text behind it. */
const MAX_FILE_FAILURES = 4;

/** One unconfirmed send can be chance; this many in a row mean that the service is withholding them. */
const UNCONFIRMED_ALERT_COUNT = 2;

export interface Delivery {
  tag: string;
  confirmed: boolean;
  /** No part with this tag is left. */
  complete: boolean;
  startedAt: number;
}

export interface CourierParts {
  core: Core;
  channels: Channels;
  contacts: Contacts;
  quotes: Quotes;
  parts: Parts;
  budgets: Budgets;
  spool: Spool;
  /** More is on its way to this chat, beyond what is in the outbox. */
  expectsMore(contactId: string): boolean;
  onDelivery(delivery: Delivery): void;
}

/** Carries one chat's parts to its channel: one at a time, paced, and within the budget. */
export class Courier {
  readonly #with: CourierParts;
  readonly #contactId: string;
  readonly #channel: Channel;
  #round: Promise<void> | undefined;
  #attempt: Promise<unknown> = Promise.resolve();
  #backoff: AbortController | undefined;
  #failures = 0;

  constructor(parts: CourierParts, contactId: string) {
    this.#with = parts;
    this.#contactId = contactId;
    this.#channel = parts.channels.get(parts.contacts.get(contactId).channel);
  }

  /** Safe inside a commit: the work starts after it. */
  wake(): void {
    this.#round ??= Promise.resolve().then(() => this.#deliverAll());
  }

  /** There is reason to think that the service is back. */
  retryNow(): void {
    this.#backoff?.abort();
    this.wake();
  }

  /** Resolves when the outcome of the send in flight, if any, is known. */
  async settled(): Promise<void> {
    await Promise.allSettled([this.#attempt]);
  }

  async stopped(): Promise<void> {
    this.#backoff?.abort();
    await this.#round;
  }

  async #deliverAll(): Promise<void> {
    const { core, parts } = this.#with;
    try {
      for (let part = this.#next(); part && !core.closing.aborted; part = this.#next()) {
        const waitMs = this.#pace().waitMs(core.clock.now());
        if (waitMs > 0) await sleep(core.clock, waitMs, core.closing);
        else await this.#deliver(part);
      }
      const held = parts.count(this.#contactId);
      if (held > 0) core.log.info(`${held} replies to ${this.#contactId} are held.`);
    } catch (error) {
      reportFault(core, `Sending to ${this.#contactId}`, error);
    }
    this.#round = undefined;
  }

  #next(): Part | undefined {
    const { core, parts, budgets } = this.#with;
    const contactId = this.#contactId;
    const left = sendsLeft(budgets.of(contactId), this.#channel.limits, core.clock.now());
    const first = left > 0 ? parts.next(contactId) : undefined;
    if (!first || left > 1 || first.content.kind === 'text' || first.inDoubt || !this.#moreWaits()) return first;

    // A file cannot say that more is waiting, so the last slot goes to words.
    const words = parts.next(contactId, { pastFiles: true });
    if (words?.content.kind === 'text') return words;
    if (!words && this.#with.expectsMore(contactId)) return undefined;
    parts.add({ contactId, urgent: true }, { kind: 'text', text: phrases[core.settings.get('language')].lastSlot });
    return parts.next(contactId);
  }

  #moreWaits(): boolean {
    return this.#with.parts.count(this.#contactId) > 1 || this.#with.expectsMore(this.#contactId);
  }

  async #deliver(part: Part): Promise<void> {
    const { core } = this.#with;
    const attempt = (this.#attempt = this.#attemptSend(part).catch((error: unknown) => {
      reportFault(core, `Sending part ${part.id}`, error);
      return false;
    }));
    this.#failures = (await attempt) ? 0 : this.#failures + 1;
    core.desk.changed('contacts', 'state');
    if (this.#failures === 0 || core.closing.aborted) return;
    this.#backoff = new AbortController();
    await sleep(core.clock, Math.min(MAX_BACKOFF_MS, 2 ** (this.#failures - 1) * SECOND_MS), this.#backoff.signal);
  }

  /** Returns false when the part should be tried again after a pause. */
  async #attemptSend(part: Part): Promise<boolean> {
    const { core, parts, budgets } = this.#with;
    const startedAt = core.clock.now();
    const before = budgets.of(this.#contactId);
    const isLastSlot = sendsLeft(before, this.#channel.limits, startedAt) === 1;
    const pace = this.#pace();

    // Counted first: after a crash we must assume that it went out.
    core.store.commit(() => {
      parts.setInDoubt(part, 1);
      budgets.change(this.#contactId, ({ used }) => ({ used: used + 1 - part.inDoubt }));
      pace.note(startedAt);
    });
    await core.store.synced();
    const result = this.#judge(part, await this.#send(part, isLastSlot));
    core.log.info(
      `Part ${part.id} to ${this.#contactId}: ${result.outcome}${'cause' in result ? `, ${result.cause}` : ''}.`,
    );

    core.store.commit(() => {
      pace.note(core.clock.now(), startedAt);
      this.#record(part, result, before.openedAt);
    });
    if (result.outcome === 'unavailable' || result.outcome === 'unknown') return false;
    if (result.outcome === 'refused') return true;
    if (part.tag) {
      const confirmed = result.outcome === 'sent';
      this.#with.onDelivery({ tag: part.tag, confirmed, complete: !parts.hasTag(part.tag), startedAt });
    }
    await this.#with.spool.discard(part);
    return true;
  }

  async #send(part: Part, isLastSlot: boolean): Promise<SendOutcome> {
    const { core, contacts, spool } = this.#with;
    if (part.inDoubt && !this.#channel.abilities.deduplicatesSends) return { outcome: 'unconfirmed' };
    const contact = contacts.get(this.#contactId);
    try {
      let content = await spool.contentOf(part);
      const { lastSlot } = phrases[core.settings.get('language')];
      if (isLastSlot && content.kind === 'text' && content.text !== lastSlot && this.#moreWaits()) {
        content = { ...content, text: joinBlocks(content.text, lastSlot) };
      }
      if (contact.isGroup && content.kind === 'text') content = { ...content, text: content.text + BOT_MARK };
      return await this.#channel.send(recipientOf(contact), content, part.clientId, core.closing);
    } catch (error) {
      return { outcome: 'unknown', cause: describeError(error) };
    }
  }

  #pace(): Pace {
    const { core, contacts } = this.#with;
    const lane = this.#channel.paceLane?.(recipientOf(contacts.get(this.#contactId))) ?? this.#contactId;
    return new Pace(core.store, lane, this.#channel.limits.pace);
  }

  #judge(part: Part, result: SendOutcome): SendOutcome {
    if (result.outcome === 'sent' && part.refusedInDoubt) return { outcome: 'unconfirmed' };
    if (result.outcome !== 'unknown' && result.outcome !== 'unavailable') return result;
    if (result.outcome === 'unknown' && !this.#channel.abilities.deduplicatesSends) return { outcome: 'unconfirmed' };
    const connected = this.#with.channels.statusOf(this.#channel.id).state === 'connected';
    const hopeless = part.content.kind !== 'text' && connected && this.#failures + 1 >= MAX_FILE_FAILURES;
    return hopeless ? { outcome: 'rejected', cause: result.cause } : result;
  }

  #record(part: Part, result: SendOutcome, openedAt: number): void {
    const { parts, budgets } = this.#with;
    switch (result.outcome) {
      case 'sent':
        return this.#finish(part, result.messageId, true);
      case 'unconfirmed':
        return this.#finish(part, undefined, false);
      case 'refused':
        // A message that arrived meanwhile has opened a new allowance, which this refusal says nothing about.
        budgets.change(this.#contactId, (now) => ({ refused: now.openedAt === openedAt ? 1 : 0 }));
        parts.noteRefusal(part);
        return this.#uncount(part);
      case 'unavailable':
        return this.#uncount(part);
      case 'rejected':
        this.#uncount(part);
        return this.#replace(part, result.cause);
      case 'unknown':
        return;
    }
  }

  #uncount(part: Part): void {
    if (part.inDoubt) return;
    this.#with.parts.setInDoubt(part, 0);
    this.#with.budgets.change(this.#contactId, ({ used }) => ({ used: Math.max(0, used - 1) }));
  }

  #finish(part: Part, messageId: string | undefined, confirmed: boolean): void {
    const { core, parts, budgets, quotes } = this.#with;
    const { content, contactId, sessionId } = part;
    const count = confirmed ? 0 : budgets.of(contactId).unconfirmed + 1;
    parts.remove(part);
    budgets.change(contactId, () => ({ unconfirmed: count }));
    const text = content.kind === 'text' ? content.text : content.name;
    quotes.record({ contactId, messageId, at: core.clock.now(), sessionId, text });
    if (count === UNCONFIRMED_ALERT_COUNT) core.desk.alert({ kind: 'unconfirmed-sends', count });
  }

  #replace(part: Part, cause: string): void {
    const { core, parts } = this.#with;
    const { content } = part;
    if (content.kind === 'text') return this.#finish(part, undefined, false);
    const notice = phrases[core.settings.get('language')].fileNotSent(content.name, cause);
    parts.remove(part);
    for (const text of [notice, ...(content.kind === 'document' ? content.rest : [])]) {
      parts.add(part, { kind: 'text', text }, part.id);
    }
  }
}
