import type { Phone } from '../simulators/ilink/phone.ts';
import type { Stage } from './stage.ts';
import { until } from './until.ts';

const STEP_TIMEOUT_MS = 30_000;

/** Logs every phone in. The first meets the faults of a login, loses its token in both ways, and scans again. */
export async function logIn({ sim, phones, desk }: Stage) {
  const { api } = await desk.led();
  const expectState = async (state: string) => {
    const reached = await until(async () => (await api.state()).channels[0]?.status.state === state, STEP_TIMEOUT_MS);
    if (!reached) throw new Error(`The channel did not become ${state}.`);
  };
  async function scan(phone: Phone) {
    const [shown, polls] = [sim.qrTexts.length, sim.openPolls];
    await api.account.logIn();
    await until(() => sim.qrTexts.length > shown, STEP_TIMEOUT_MS);
    await phone.scan(sim.qrTexts.at(-1));
    if (!(await until(() => sim.openPolls > polls, STEP_TIMEOUT_MS)))
      throw new Error(`${phone.userId} is not polled for.`);
    await expectState('connected');
  }

  const owner = phones[0]!;
  for (const deadTokenAsRet of [false, true]) {
    Object.assign(sim.faults, { deadTokenAsRet, unknownQrStatus: 'pondering' });
    sim.faults.next('get_qrcode_status', deadTokenAsRet ? 'reset' : '5xx');
    await scan(owner);
    owner.unbind();
    await expectState('expired');
  }
  sim.faults.clear();
  for (const phone of phones) await scan(phone);
}
