import { addAbortListener } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { type CallToolResult, McpError, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { DAY_MS } from '../../base/clock.ts';
import { describeError } from '../../base/errors.ts';
import type { Secrets } from '../../base/secrets.ts';
import type { Http } from '../../net/http.ts';
import type { McpServerSettings } from '../../settings/groups/plugins.ts';
import { type ExternalParts, type ExternalSpec, withinTimeLimit } from '../plugins/external-tool.ts';
import type { Call, Run } from '../plugins/source.ts';
import { withKeys } from './keys.ts';
import { textOfResult } from './result.ts';
import { transportFor } from './transport.ts';

/** A dying program names the cause in its last lines. */
const STDERR_TAIL_CHARS = 400;
/** Providers take no more tools than this in one request. */
const MAX_TOOLS = 128;
/** The bridge's own limits apply, in place of the SDK's minute. */
const UNLIMITED = { timeout: DAY_MS };
const WHY_SLOW = 'The server may be stuck, or waiting on a dialog or a login on the computer.';

export interface McpParts extends ExternalParts {
  http: Http;
  secrets: Secrets;
  version: string;
}

export async function connectMcp(parts: McpParts, name: string, entry: McpServerSettings, run: Run): Promise<Call> {
  const { server, mask } = await withKeys(name, entry, parts.secrets);
  run.ended.throwIfAborted();
  let stderr = '';
  const transport = transportFor(server, parts, (text) => (stderr = mask(stderr + text).slice(-STDERR_TAIL_CHARS)));
  const explain = (error: unknown): Error => new Error(mask(`${describeError(error)} ${stderr}`).trim());
  const fail = (error: unknown): void => run.fail(explain(error));

  const client = new Client({ name: 'wechat-bridge', version: parts.version });
  const offerTools = async (): Promise<void> => run.offer(await listTools(client));
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => offerTools().catch(fail));
  addAbortListener(run.ended, () => void client.close().catch(fail));
  try {
    await client.connect(transport, UNLIMITED);
    await offerTools();
  } catch (error) {
    throw explain(error);
  }
  client.onclose = () => fail('The server quit.');

  return async (tool, input, context) => {
    const result = await withinTimeLimit(parts, { stop: context.signal, hint: WHY_SLOW }, (signal) =>
      client.callTool({ name: tool, arguments: input }, undefined, { ...UNLIMITED, signal }).catch((error: unknown) => {
        // Any other error is the connection's, such as a session that expired; the next call makes a new one.
        if (!(error instanceof McpError) && !signal.aborted) fail(error);
        throw context.confined ? new Error('The tool failed.') : explain(error);
      }),
    );
    const text = mask(await textOfResult(result as CallToolResult, context));
    if (result.isError) throw new Error(text);
    return text;
  };
}

async function listTools(client: Client): Promise<ExternalSpec[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const specs: ExternalSpec[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listTools({ cursor }, UNLIMITED);
    specs.push(...page.tools);
    cursor = page.tools.length > 0 ? page.nextCursor : undefined;
    if (specs.length > MAX_TOOLS) throw new Error(`The server has over ${MAX_TOOLS} tools, more than a model takes.`);
  } while (cursor);
  return specs;
}
