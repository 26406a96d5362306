import { activationChecks } from './activation.ts';
import { workspaceChecks } from './workspace.ts';

/** Runs inside an extension host, in a window with one empty folder. */
export async function run() {
  const failures: Error[] = [];
  for (const [name, check] of Object.entries({ ...activationChecks, ...workspaceChecks })) {
    try {
      await check();
      console.log(`✓ ${name}`);
    } catch (cause) {
      console.log(`✗ ${name}`);
      failures.push(new Error(name, { cause }));
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, `${failures.length} checks failed.`);
}
