import type { Bubble, Phone } from '../simulators/ilink/phone.ts';
import type { Evidence, Message } from './evidence.ts';
import { messageMark, messagesIn } from './marks.ts';
import type { Wish } from './model-script.ts';
import type { Random } from './random.ts';

const SHARES: [Wish | 'switch', number][] = [
  ['short', 28],
  ['streamed', 5],
  ['long', 4],
  ['huge', 1],
  ['command', 7],
  ['file', 2],
  ['switch', 3],
];

/** The people at the phones. They write, change sessions, and answer approvals. */
export class Users {
  /** By the service's id of each message. */
  readonly numbers = new Map<string, number>();
  readonly wishes = new Map<number, Wish>();
  readonly #phones: Phone[];
  readonly #switches: string[];
  readonly #evidence: Evidence;
  readonly #random: Random;
  readonly #nextWish: () => Wish | 'switch';

  constructor(phones: Phone[], projects: string[], evidence: Evidence, random: Random) {
    this.#phones = phones;
    this.#switches = ['/new', '/new', '/home', ...projects.map((name) => `/project ${name}`)];
    this.#evidence = evidence;
    this.#random = random;
    this.#nextWish = random.deck(SHARES.flatMap(([wish, share]) => Array.from({ length: share }, () => wish)));
    for (const phone of phones) phone.on('bubble', (bubble) => bubble.from === 'bot' && this.#read(phone, bubble));
  }

  writeNext() {
    const [phone, wish] = [this.#random.pick(this.#phones), this.#nextWish()];
    if (wish !== 'switch') return this.write(phone, wish);
    const command = this.#random.pick(this.#switches);
    return this.#send(phone, 'command', () => phone.send(command));
  }

  write(phone: Phone, wish: Wish) {
    this.#send(phone, 'prompt', (id) => {
      this.wishes.set(id, wish);
      return wish === 'file'
        ? phone.sendFile(`${messageMark(id)}.bin`, Buffer.alloc(2000))
        : phone.send(messageMark(id));
    });
  }

  nudge(phone: Phone, text: string) {
    this.#send(phone, 'nudge', () => phone.send(text));
  }

  #send(phone: Phone, kind: Message['kind'], send: (id: number) => Bubble) {
    const id = this.#evidence.messages.length + 1;
    this.#evidence.messages.push({ id, chat: phone.userId, kind, at: performance.now() });
    this.numbers.set(send(id).id, id);
  }

  /** Nobody agrees to repeat a step that a crash cut off, so any second run is the bridge's own doing. */
  #read(phone: Phone, { text }: Bubble) {
    if (text.startsWith('Which project')) setImmediate(() => this.nudge(phone, '1'));
    const code = /Approval needed\W+#(\d+)/.exec(text)?.[1];
    if (!code) return;
    const agrees = !text.includes('Do it again?');
    if (agrees) for (const id of messagesIn(text)) this.#evidence.allowed.add(id);
    setImmediate(() => this.nudge(phone, `${agrees ? 'yes' : 'no'} ${code}`));
  }
}
