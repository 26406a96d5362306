import type { Fate } from './check-receipt.ts';
import type { Verdict } from './check.ts';
import type { Evidence } from './evidence.ts';

const SHOWN_FAULTS = 8;

const LOSSES: Record<Exclude<Fate, 'stored'>, string> = {
  'killed-in-gap': "killed between the service's reply and the journal",
  'killed-frozen': 'handed to a frozen window, which was then killed',
  'killed-on-full-disk': 'held in memory on a full disk when the window ended',
  'poll-given-up': 'on their way when the window gave up its poll',
  'never-handed-out': 'dropped by the service, or sent to a connection that was gone',
};

export function printVerdict({ fates, faults, answered, explained, sessions }: Verdict, evidence: Evidence) {
  const sent = (kind: string) => evidence.messages.filter((message) => message.kind === kind).length;
  const swallowed = (how: string) => evidence.outputs.filter((output) => output.swallowed === how).length;
  console.log(`
Sent: ${sent('prompt')} messages, ${sent('command')} chat commands, ${sent('nudge')} approvals and /more
Stored: ${fates.get('stored')?.length ?? 0}. Answered: ${answered}, in ${sessions} sessions. Explained: ${explained}. Shell commands run: ${evidence.runs.size}
Sends that the service swallowed: ${swallowed('without-id')} with no id, ${swallowed('with-id')} under an id that a refusal had used up

Lost before they were stored:`);
  for (const [fate, words] of Object.entries(LOSSES)) {
    console.log(`${String(fates.get(fate as Fate)?.length ?? 0).padStart(6)}  ${words}`);
  }
  console.log();
  for (const [invariant, found] of Object.entries(faults)) printInvariant(invariant, found);
}

export function printInvariant(invariant: string, faults: string[]) {
  console.log(faults.length === 0 ? `  held  ${invariant}` : `BROKEN  ${invariant} (${faults.length})`);
  for (const fault of faults.slice(0, SHOWN_FAULTS)) console.log(`          ${fault}`);
}
