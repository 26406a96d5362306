import { setImmediate } from 'node:timers/promises';
import { Database } from '../store/database.ts';

type BridgeCode = typeof import('./start.ts');

/** Each is large, or brings a large library with it. */
const HEAVY_MODULES = [
  () => import('../net/http.ts'),
  () => import('../text/format.ts'),
  () => import('../tools/files/encoding.ts'),
  () => import('../routing/router.ts'),
  () => import('../features/features.ts'),
];

/** Imported at once, the leader's code would run in one stretch and stall the extension host. */
export async function loadBridge(): Promise<BridgeCode> {
  const [code] = await Promise.all([loadInPieces(), Database.warmUp()]);
  return code;
}

async function loadInPieces(): Promise<BridgeCode> {
  for (const load of HEAVY_MODULES) {
    await setImmediate();
    await load();
  }
  await setImmediate();
  return import('./start.ts');
}
