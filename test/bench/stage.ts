import { setTimeout } from 'node:timers/promises';
import { IlinkSimulator } from '../simulators/ilink/simulator.ts';
import type { ModelRequest } from '../simulators/model/request.ts';
import { ModelSimulator } from '../simulators/model/simulator.ts';
import type { Step } from '../simulators/model/step.ts';
import { simulatedSettings } from '../support/simulated-settings.ts';
import type { SharedClock } from '../support/window-process-clock.ts';
import { until } from './processes.ts';
import { serveSite } from './site.ts';

export const PATIENCE = { timeoutMs: 60_000 };
export const ANSWER = '收到，已经办好了。';
/** Clear of WeChat's pace of two sends in two seconds, and of the memory extraction a second after a reply. */
const GAP_MS = 1200;
/** Real time for what a leap of the clock sets off. */
const AFTER_LEAP_MS = 60;

export type Stage = Awaited<ReturnType<typeof startStage>>;

/** A turn offers tools, and the relay sends no instructions. What is left is background work. */
const isTurn = ({ toolNames, system }: ModelRequest) => toolNames.length > 0 || system === '';

/** WeChat, an instant model and a web site. With a clock, pauses are leapt over instead of waited out. */
export async function startStage(clock?: SharedClock) {
  const wechat = await IlinkSimulator.start({ clock });
  const model = await ModelSimulator.start({ clock, keepLog: false });
  const site = await serveSite();
  const phone = wechat.phone();
  const turns: ModelRequest[] = [];
  /** The model's next answers in a turn. */
  const steps: Step[] = [];
  let backgroundRequests = 0;
  model.script = (request) => {
    if (isTurn(request)) {
      turns.push(request);
      return steps.shift() ?? ANSWER;
    }
    backgroundRequests++;
    // Nothing to remember and nothing to merge. It passes for a summary and a profile too.
    return '{"items":[],"groups":[]}';
  };
  const { 'memory.extract': _leftAtItsDefault, ...addresses } = simulatedSettings(wechat, model);

  async function pause() {
    await clock?.advance(GAP_MS);
    await setTimeout(clock ? AFTER_LEAP_MS : GAP_MS);
    await until('a poll is open', () => wechat.openPolls > 0);
    phone.markRead();
    turns.length = 0;
  }

  return {
    wechat,
    model,
    site,
    phone,
    turns,
    steps,
    pause,
    settings: { ...addresses, ...site.settings },
    backgroundRequests: () => backgroundRequests,

    /** Both times run from the moment at which the service has the message. */
    async chat(text: string) {
      await pause();
      const { at } = phone.send(text);
      const reply = await phone.sees(ANSWER, PATIENCE);
      return { toModel: turns[0]!.at - at, toReply: reply.at - at, requestBytes: turns[0]!.bytes };
    },

    async command(line: string, expected: string | RegExp = '') {
      await pause();
      const { at } = phone.send(line);
      const reply = await phone.sees(expected, PATIENCE);
      if (turns.length > 0) throw new Error(`${line} went to the model.`);
      return reply.at - at;
    },

    /** Lets a reply of several sends arrive in full, so that the next one does not wait for the pace. */
    async drain() {
      for (let seen = 0; seen < phone.view.length;) {
        seen = phone.view.length;
        await pause();
        await pause();
      }
    },

    /** When the first poll after `since` arrived. Both are readings of `performance.now()`. */
    async pollAfter(since: number) {
      const find = () => wechat.calls('getupdates').find(({ at }) => at > since);
      await until('the first poll', find, 3 * PATIENCE.timeoutMs);
      return find()!.at;
    },

    async close() {
      await Promise.all([wechat.close(), model.close(), site.close()]);
      const faults = [...wechat.refusals, ...model.rejections.map(({ message }) => message)];
      if (faults.length > 0) throw new Error(`The simulators refused requests: ${faults.join(', ')}`);
    },
  };
}
