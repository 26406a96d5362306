import { createHash } from 'node:crypto';
import * as z from 'zod';
import { type Clock, SECOND_MS } from '../../base/clock.ts';
import type { Log } from '../../base/log.ts';
import { asObject, type JsonObject } from '../../models/json.ts';
import type { Settings } from '../../settings/settings.ts';
import { withDeadline } from '../deadline.ts';
import { defineTool } from '../specs.ts';
import type { Tool, ToolContext } from '../tool.ts';

/** Providers refuse a whole request over one tool whose name is longer, or has other characters. */
const VALID_NAME = /^[\w-]{1,64}$/;
const ANY_OBJECT = z.record(z.string(), z.unknown());

/** A tool as a plugin, an MCP server or another extension describes it. */
export interface ExternalSpec {
  name: string;
  description?: string;
  /** JSON Schema. The tool checks its own arguments. */
  inputSchema?: unknown;
}

export interface ExternalParts {
  settings: Settings;
  clock: Clock;
  log: Log;
}

export function externalTool(
  wantedName: string,
  { description = '', inputSchema }: ExternalSpec,
  run: (input: JsonObject, context: ToolContext) => Promise<string>,
): Tool {
  const name = validName(wantedName);
  const { $schema: _dialect, ...schema } = asObject(inputSchema);
  return defineTool({
    name,
    description,
    parameters: ANY_OBJECT,
    jsonSchema: { properties: {}, ...schema, type: 'object' },
    action: (input) => ({ kind: 'external', name, input: JSON.stringify(input) }),
    run: async (input, context) => (await run(input, context)) || 'Done, with no output.',
  });
}

export function withinTimeLimit<T>(
  { settings, clock }: ExternalParts,
  { stop, hint }: { stop: AbortSignal; hint: string },
  job: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const seconds = settings.get('plugins.timeoutSeconds');
  const message = `No answer in ${seconds} s (wechat.plugins.timeoutSeconds). ${hint}`;
  return withDeadline({ clock, limitMs: seconds * SECOND_MS, stop, message }, job);
}

/** The hash keeps apart names that differ only in what was taken out. */
function validName(name: string): string {
  if (VALID_NAME.test(name)) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 6);
  return `${name.replaceAll(/[^\w-]+/g, '_').slice(0, 57)}_${hash}`;
}
