import type { JSX } from 'preact';
import { Button, Problem, Select } from '../../shared/controls.tsx';
import { local } from '../../shared/language.ts';
import { useAction, useQuery, useRequest } from '../host.ts';
import { phrases } from './phrases.ts';

/** `wechat.model` and `wechat.fallbackModels` as the one list that they are. */
export function Failover({ order: written }: { order: string[] }): JSX.Element {
  const { failover: say, remove } = local(phrases);
  const request = useRequest();
  const { run, problem } = useAction();
  const { value: models = [] } = useQuery(['settings'], 'models');
  const order = [...new Set(written)];
  const unused = models.filter(({ ref }) => !order.includes(ref)).map(({ ref }) => ({ value: ref, label: ref }));

  const save = ([first = '', ...rest]: string[]): void =>
    run(() => Promise.all([request('setSetting', 'model', first), request('setSetting', 'fallbackModels', rest)]));
  const move = (ref: string, to: number): void => save(order.filter((each) => each !== ref).toSpliced(to, 0, ref));

  return (
    <section class="field" aria-label={say.title}>
      <h3>{say.title}</h3>
      <p class="muted">{say.hint}</p>
      <ol class="rows">
        {order.map((ref, index) => (
          <li key={ref} class="line">
            <span class="muted">{index + 1}</span>
            <span class="clipped">{ref}</span>
            <span class="grow">{index === 0 && <span class="badge">{say.first}</span>}</span>
            <Button
              look="icon"
              icon="arrow-up"
              label={say.up}
              disabled={index === 0}
              onClick={() => move(ref, index - 1)}
            />
            <Button
              look="icon"
              icon="arrow-down"
              label={say.down}
              disabled={index === order.length - 1}
              onClick={() => move(ref, index + 1)}
            />
            <Button look="icon" icon="close" label={remove} onClick={() => save(order.toSpliced(index, 1))} />
          </li>
        ))}
      </ol>
      {unused.length > 0 && (
        <div>
          <Select
            label={say.add}
            value=""
            options={[{ value: '', label: say.add }, ...unused]}
            onChange={(ref) => save([...order, ref])}
          />
        </div>
      )}
      <Problem text={problem} />
    </section>
  );
}
