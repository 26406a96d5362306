import type { JSX } from 'preact';
import { DAY_MS } from '../../../src/base/clock.ts';
import type { MemoryView } from '../../../src/features/memory/api.ts';
import { FADED_BELOW, retention } from '../../../src/memory/forgetting.ts';
import { formatDate, local } from '../../shared/language.ts';
import { phrases } from './phrases.ts';

const SAMPLES = 80;

/** The curve goes on past the moment of fading, so that the crossing is seen. */
const OVERRUN = 1.4;

/** From the memory's last recall on. The drawing stretches; its labels are laid over it and do not. */
export function Curve({ memory }: { memory: MemoryView }): JSX.Element {
  const say = local(phrases);
  const now = Date.now();
  const start = Math.min(memory.reviewedAt, now);
  const spanMs = (Math.max(memory.fadesAt ?? now + 365 * DAY_MS, now) - start) * OVERRUN;
  const points = Array.from(
    { length: SAMPLES + 1 },
    (_, index) => `${(100 * index) / SAMPLES},${100 - 100 * retention(memory, start + (spanMs * index) / SAMPLES)}`,
  ).join(' ');
  return (
    <figure class="curve">
      <div class="scale muted small" aria-hidden="true">
        <span>100%</span>
        <span>0%</span>
      </div>
      <div class="plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={say.curve}>
          <polygon points={`0,100 ${points} 100,100`} />
          <polyline points={points} />
        </svg>
        <span class="threshold muted small" style={{ bottom: `${100 * FADED_BELOW}%` }}>
          {say.threshold}
        </span>
        <span
          class="now small"
          style={{ left: `${(100 * (now - start)) / spanMs}%`, bottom: `${100 * memory.strength}%` }}
        >
          <span>{say.now}</span>
        </span>
      </div>
      <div class="axis">
        <span>{formatDate(start)}</span>
        <span>{formatDate(start + spanMs)}</span>
      </div>
    </figure>
  );
}
