import type { ScriptedCall } from '../../simulators/model/step.ts';
import type { Stage } from '../stage.ts';

/** From the model's call to its next request, which holds the result. */
export async function timeTool(stage: Stage, [call, proof]: [ScriptedCall, RegExp]) {
  stage.steps.push({ toolCalls: [call] });
  await stage.chat(`Go on with ${JSON.stringify(call.args).slice(0, 100)} please`);
  const [asked, told] = stage.turns;
  const result = told?.toolResults[0]?.text ?? '';
  if (!proof.test(result)) throw new Error(`${call.name} failed: ${result.slice(0, 300)}`);
  return told!.at - asked!.finishedAt!;
}
