/** Calls a method of an API by its path, such as `['sessions', 'list']`. */
export type Call = (path: string[], args: unknown[]) => Promise<unknown>;

/** Stands for an API of async methods, which may be grouped one level deep. */
export function apiProxy<Api extends object>(call: Call): Api {
  const method =
    (...path: string[]) =>
    (...args: unknown[]) =>
      call(path, args);
  return withMembers({}, (name) => withMembers(method(name), (inner) => method(name, inner))) as Api;
}

function withMembers(target: object, member: (name: string) => unknown): object {
  return new Proxy(target, {
    get(_, name): unknown {
      // With a `then` it would pass for a promise.
      return typeof name === 'symbol' || name === 'then' ? undefined : member(name);
    },
  });
}

export function callInto(api: object): Call {
  return async (path, args) => {
    const owner = path.slice(0, -1).reduce(memberOf, api);
    const method = memberOf(owner, path.at(-1) ?? '');
    if (typeof method !== 'function') {
      throw new Error(`The other window has no ${path.join('.')}. If the extension was updated, reload all windows.`);
    }
    return (await Reflect.apply(method, owner, args)) as unknown;
  };
}

function memberOf(owner: unknown, name: string): unknown {
  return typeof owner !== 'object' || owner === null || name in Object.prototype ? undefined : Reflect.get(owner, name);
}
