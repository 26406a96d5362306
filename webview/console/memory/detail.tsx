import type { JSX } from 'preact';
import type { MemoryView } from '../../../src/features/memory/api.ts';
import { Button, Problem } from '../../shared/controls.tsx';
import { formatDate, local } from '../../shared/language.ts';
import { useAction, useRequest } from '../host.ts';
import { Curve } from './curve.tsx';
import { phrases } from './phrases.ts';

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function MemoryDetail({ memory }: { memory: MemoryView }): JSX.Element {
  const say = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  const { id, pinned, fadesAt } = memory;
  const isArchived = memory.archivedAt !== null;
  const outlook = fadesAt === undefined ? say.permanent : say.fades(formatDate(fadesAt));
  const facts = [
    [say.strength, percent(memory.strength)],
    [say.importance, percent(memory.importance)],
    [say.reviews, String(memory.reviews)],
    [say.kind, say.kinds[memory.kind]],
    [say.created, formatDate(memory.createdAt)],
    [say.tags, memory.tags.join(', ')],
  ].filter(([, value]) => value);
  return (
    <div class="scroll">
      <article class="recollection stack">
        <h1 class="verbatim">{memory.text}</h1>
        <dl>
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt class="muted small">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <div>
          <h2>{say.curve}</h2>
          <p class="muted">{isArchived ? say.inArchive : outlook}</p>
        </div>
        <Curve memory={memory} />
        <div class="actions">
          {isArchived ? (
            <Button label={say.restore} onClick={() => run(() => request('restoreMemory', id))} />
          ) : (
            <>
              <Button
                label={pinned ? say.unpin : say.pin}
                onClick={() => run(() => request('pinMemory', id, !pinned))}
              />
              <Button label={say.forget} onClick={() => run(() => request('forgetMemory', id))} />
            </>
          )}
        </div>
        <Problem text={problem} />
      </article>
    </div>
  );
}
