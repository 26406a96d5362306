import { local } from '../../shared/language.ts';
import { useQuery } from '../host.ts';
import { phrases } from './phrases.ts';

export interface Option {
  value: string;
  label: string;
}

/** The choices of the settings whose values are known only while the bridge runs. */
export function useOptions(): (key: string) => Option[] | undefined {
  const { value: models = [] } = useQuery(['settings'], 'models');
  const { value: personas } = useQuery(['settings'], 'personas');
  return (key) => {
    if (key === 'persona') return personas?.map(({ id, name }) => ({ value: id, label: name }));
    // Models for speech, pictures and embeddings need not be listed under their provider, so they are typed.
    if (!['model', 'visionModel', 'memory.model'].includes(key)) return undefined;
    return [{ value: '', label: local(phrases).notSet }, ...models.map(({ ref }) => ({ value: ref, label: ref }))];
  };
}
