import { MINUTE_MS } from '../../../src/base/clock.ts';
import { timed } from '../figures.ts';
import { ANSWER, PATIENCE } from '../stage.ts';
import { ROUNDS, type Scene } from './scene.ts';

/** More than compaction leaves as they are. */
const TURNS_TO_COMPACT = 8;

/** Approvals, changes, compaction and jobs. */
export async function measureWork({ stage, api, clock, inputs, project, row }: Scene) {
  const { phone, steps } = stage;
  const command = async (line: string, proof: string | RegExp) => {
    const ms = await stage.command(line, proof);
    await stage.drain();
    return ms;
  };

  const approvals: number[] = [];
  await row('message to approval prompt', ROUNDS, async (round) => {
    steps.push({ toolCalls: [{ name: 'run_command', args: { command: `echo round${round}` } }] });
    await stage.pause();
    const asked = phone.send(inputs.workSentence());
    const prompt = await phone.sees(`echo round${round}`, PATIENCE);
    await stage.pause();
    const allowed = phone.send('yes');
    approvals.push((await phone.sees(ANSWER, PATIENCE)).at - allowed.at);
    if (!stage.turns[0]?.toolResults[0]?.text.includes(`round${round}`)) throw new Error('The command did not run.');
    await stage.drain();
    return prompt.at - asked.at;
  });
  await row('"yes" to the answer, with the command run', ROUNDS, async (round) => approvals[round]!);

  const write = async (path: string) => {
    steps.push({ toolCalls: [{ name: 'write_file', args: { path, content: inputs.code(20) } }] });
    const times = await stage.chat(inputs.workSentence());
    if (!phone.texts.at(-1)!.includes('改了 1 个文件')) throw new Error('The answer counts no change.');
    return times;
  };
  await row(
    'an edit, to the answer with its count of changes',
    ROUNDS,
    async (round) => (await write(`edit${round}.ts`)).toReply,
  );
  await row('/diff', ROUNDS, () => command('/diff', `edit${ROUNDS - 1}.ts`));
  await row('/undo', ROUNDS, (round) => command('/undo', new RegExp(`已撤销.*edit${ROUNDS - 1 - round}`)));

  await row('/compact', ROUNDS, async () => {
    for (let turn = 0; turn < TURNS_TO_COMPACT; turn++) await stage.chat(inputs.workSentence(100));
    const [session] = await api.sessions.list({ projectId: project, limit: 1 });
    const before = await api.console.summary(session!.id);
    const ms = await command('/compact', /\d/);
    if ((await api.console.summary(session!.id))?.at === before?.at) throw new Error('/compact made no summary.');
    return ms;
  });
  await row('/persona', ROUNDS, (round) => command(`/persona ${round + 1}`, '人设已切换'));

  for (const [action, proof] of [
    ['remind', 'harbour'],
    ['run', ANSWER],
  ] as const) {
    await row(`a job that is due, to the phone: ${action}`, ROUNDS, async () => {
      steps.push({ toolCalls: [{ name: 'schedule', args: { action, when: '2m', text: `harbour ${inputs.name()}` } }] });
      await stage.chat(inputs.workSentence());
      await stage.drain();
      return timed(() => Promise.all([clock.advance(2 * MINUTE_MS), phone.sees(proof, PATIENCE)]));
    });
  }
}
