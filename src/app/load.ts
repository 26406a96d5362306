import { inStretches } from '../base/in-stretches.ts';

/** The first piece is small, but brings zod with it. */
export function loadSettings(): Promise<typeof import('../settings/settings.ts')> {
  return inStretches(
    () => import('../settings/model-ref.ts'),
    () => import('../settings/settings.ts'),
  );
}

/** The leader's code. Each piece is large, or brings a large library with it. */
export function loadBridge(): Promise<typeof import('./start.ts')> {
  return inStretches(
    async () => (await import('../store/database.ts')).Database.warmUp(),
    () => import('../net/http.ts'),
    () => import('../text/format.ts'),
    () => import('../tools/files/encoding.ts'),
    () => import('../routing/router.ts'),
    () => import('../features/memory/start.ts'),
    () => import('../features/features.ts'),
    () => import('./start.ts'),
  );
}
