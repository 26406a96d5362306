import type { Stage } from './stage.ts';
import { until } from './until.ts';

/** Longer than any timeout of a request that was stalled before the calm. */
const SETTLE_TIMEOUT_MS = 150_000;
/** Of the sped-up clock: longer than any wait for a caption or a retry. */
const QUIET_MS = 40_000;

/** Waits until the bridge has nothing left to do, and helps only as a user would: with `/more`, and with a no. */
export async function settle({ desk, sim, phones, users, clock, evidence }: Stage) {
  let [quietSince, outputs] = [clock.now(), evidence.outputs.length];
  let waiting = new Set<string>();
  async function isSettled() {
    const { api } = await desk.led();
    const [{ runningTurns, approvals, channels }, contacts] = await Promise.all([api.state(), api.contacts.list()]);
    const stuck = approvals.filter(({ id }) => waiting.has(id));
    waiting = new Set(approvals.map(({ id }) => id));
    for (const { id } of stuck) await api.approvals.answer(id, 'deny');
    const held = contacts.filter(({ heldReplies }) => heldReplies > 0);
    for (const { id, sendsLeft } of held) {
      if (sendsLeft === 0)
        users.nudge(
          phones.find(({ userId }) => id.endsWith(`:${userId}`))!,
          '/more',
        );
    }
    const busy = runningTurns + held.length + sim.backlog > 0 || channels[0]?.status.state !== 'connected';
    if (busy || evidence.outputs.length > outputs) [quietSince, outputs] = [clock.now(), evidence.outputs.length];
    return clock.now() - quietSince > QUIET_MS;
  }
  if (!(await until(isSettled, SETTLE_TIMEOUT_MS, 250)))
    throw new Error('The bridge was still busy when time ran out.');
}

/** Lets the service swallow one answer in each chat, and looks at what the desk says of it. */
export async function probeSwallowing({ desk, sim, phones, users, evidence }: Stage) {
  const { api } = await desk.led();
  sim.faults.silentDrop = true;
  await Promise.all(
    phones.map(async (phone) => {
      const count = async () =>
        (await api.contacts.list()).find(({ id }) => id.endsWith(`:${phone.userId}`))?.unconfirmedSends ?? 0;
      const before = await count();
      // More than one, in case the service is still refusing sends.
      const grew = async () => (users.write(phone, 'short'), until(async () => (await count()) > before, 3000, 50));
      if (!(await until(grew, 20_000))) evidence.falselyConfirmed.push(phone.userId);
    }),
  );
  sim.faults.clear();
}
