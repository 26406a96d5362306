import { stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { Emitter } from '../../base/emitter.ts';
import type { Channel, Sender } from '../../channels/channel.ts';
import { Budgets, sendsLeft } from './budget.ts';
import { Courier, type CourierParts, type Delivery } from './courier.ts';
import { type Envelope, Parts } from './parts.ts';
import { type Letter, planLetter } from './plan.ts';
import { kindOfFile, Spool } from './spool.ts';

/** Sends that progress leaves alone: three for approvals, two for the final answer. */
const RESERVED_SLOTS = 5;

/** Sends that a long answer leaves to another turn of the same chat. */
const SLOTS_FOR_OTHER_TURNS = 2;

/** More parts than this are a file's job, on any channel. */
const MAX_PARTS = 10;

type OutboxParts = Pick<CourierParts, 'core' | 'channels' | 'contacts' | 'quotes' | 'expectsMore'>;

/** Everything that goes to a chat waits here, on disk, until the service has taken it. */
export class Outbox {
  readonly #with: CourierParts;
  readonly #couriers = new Map<string, Courier>();
  readonly #delivered = new Emitter<Delivery>();
  readonly onDelivery = this.#delivered.on;

  constructor(parts: OutboxParts) {
    const { store, dataFolder } = parts.core;
    this.#with = {
      ...parts,
      parts: new Parts(store),
      budgets: new Budgets(store),
      spool: new Spool(dataFolder),
      onDelivery: (delivery) => this.#delivered.emit(delivery),
    };
  }

  /** Call it inside the commit that settles whatever the letter answers. */
  post(letter: Envelope & Letter & { mention?: Sender }): void {
    const { core, parts } = this.#with;
    const { limits, abilities } = this.#channelOf(letter.contactId);
    const planned = planLetter(letter, {
      style: abilities.markdown ? core.settings.get('reply.format') : 'plain',
      maxChars: Math.min(core.settings.get('reply.maxChars'), limits.maxChars),
      slots: this.#slotsForLetter(letter.contactId),
      canSendFiles: abilities.files,
      language: core.settings.get('language'),
    });
    if (planned[0]?.kind === 'text') planned[0].mention = letter.mention;
    core.store.commit(() => {
      for (const content of planned) parts.add(letter, content);
    });
    this.#posted(letter.contactId);
  }

  /** A short word from the bridge itself, which does not queue behind answers. */
  notify(contactId: string, markdown: string): void {
    this.post({ contactId, markdown, urgent: true });
  }

  async postFile(envelope: Envelope, path: string, options: { name?: string; asVoice?: boolean } = {}): Promise<void> {
    const { id, limits, abilities } = this.#channelOf(envelope.contactId);
    const file = await stat(path);
    if (!abilities.files) throw new Error(`The ${id} channel cannot send files.`);
    if (!file.isFile() || file.size === 0) throw new Error(`${path} is empty or not a file.`);
    if (file.size > limits.maxFileBytes) {
      throw new Error(`${path} is over the limit of ${Math.floor(limits.maxFileBytes / 2 ** 20)} MB.`);
    }
    const kind = options.asVoice && abilities.voiceBubbles ? 'voice' : kindOfFile(path);
    const copy = await this.#with.spool.keep(path);
    const shownAs = basename(options.name ?? path);
    // Without an extension the phone cannot open it.
    this.#with.parts.add(envelope, { kind, path: copy, name: extname(shownAs) ? shownAs : shownAs + extname(path) });
    this.#posted(envelope.contactId);
  }

  /** Drops what has not gone out yet of every letter whose tag starts so. */
  withdraw(tagPrefix: string): void {
    this.#with.parts.removeTagged(tagPrefix);
  }

  isUnsent(tag: string): boolean {
    return this.#with.parts.hasTag(tag);
  }

  /** The user wrote, so the service takes sends again. */
  reopen(contactId: string, writtenAt: number): void {
    this.#with.budgets.change(contactId, ({ openedAt }) => ({
      openedAt: Math.max(openedAt + 1, writtenAt),
      used: 0,
      refused: 0,
    }));
  }

  /** Whether something that could as well wait, such as progress, may take a send. */
  canSpareSend(contactId: string): boolean {
    const { left, waiting } = this.standing(contactId);
    return waiting === 0 && left > RESERVED_SLOTS;
  }

  standing(contactId: string): { left: number; waiting: number; unconfirmed: number; closesAt: number } {
    const { core, budgets, parts } = this.#with;
    const { limits } = this.#channelOf(contactId);
    const budget = budgets.of(contactId);
    return {
      left: sendsLeft(budget, limits, core.clock.now()),
      waiting: parts.count(contactId),
      unconfirmed: budget.unconfirmed,
      closesAt: budget.openedAt + (limits.allowance?.windowMs ?? Infinity),
    };
  }

  /** Sends what waits for one chat, or for all. */
  flush(contactId?: string): void {
    for (const id of contactId ? [contactId] : this.#with.parts.contactIds()) this.#courier(id).retryNow();
  }

  removeStrayFiles(): Promise<void> {
    const { core, parts, spool } = this.#with;
    return spool.removeAllBut(parts.filePaths(), core.clock.now());
  }

  settled(contactId: string): Promise<void> {
    return this.#courier(contactId).settled();
  }

  async stopped(): Promise<void> {
    await Promise.all([...this.#couriers.values()].map((courier) => courier.stopped()));
  }

  #slotsForLetter(contactId: string): number {
    const { left, waiting } = this.standing(contactId);
    const kept = this.#with.expectsMore(contactId) ? SLOTS_FOR_OTHER_TURNS : 0;
    // With no room now, it goes out on the next allowance.
    const room = left - waiting >= 2 ? left - waiting : MAX_PARTS;
    return Math.min(MAX_PARTS, Math.max(2, room - kept));
  }

  #posted(contactId: string): void {
    this.#courier(contactId).wake();
    this.#with.core.desk.changed('contacts', 'state');
  }

  #channelOf(contactId: string): Channel {
    return this.#with.channels.get(this.#with.contacts.get(contactId).channel);
  }

  #courier(contactId: string): Courier {
    const courier = this.#couriers.get(contactId) ?? new Courier(this.#with, contactId);
    this.#couriers.set(contactId, courier);
    return courier;
  }
}
