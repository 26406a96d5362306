import type { NewSessionResponse, SessionConfigOption } from '@agentclientprotocol/sdk';

/** What an agent announces about a session. */
export type SessionOptions = Pick<NewSessionResponse, 'modes' | 'configOptions'>;

export interface Selection {
  configId: string;
  current: string;
  values: string[];
}

export function selectionOf({ configOptions }: SessionOptions, what: 'model' | 'mode'): Selection | undefined {
  const option = configOptions?.find(({ id }) => id === what) ?? configOptions?.find((each) => each.category === what);
  return option?.type === 'select'
    ? { configId: option.id, current: option.currentValue, values: valuesOf(option) }
    : undefined;
}

function valuesOf({ options }: Extract<SessionConfigOption, { type: 'select' }>): string[] {
  return options.flatMap((each) => ('group' in each ? each.options : [each])).map(({ value }) => value);
}
