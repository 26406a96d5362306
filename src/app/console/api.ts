import type { Services } from '../../commands/services.ts';

export type ConsoleApi = object;

export function consoleApi(_services: Services): ConsoleApi {
  return {};
}
