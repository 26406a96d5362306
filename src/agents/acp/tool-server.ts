import type { McpServerStdio } from '@agentclientprotocol/sdk';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { ToolSpec } from '../../models/model.ts';
import { TOOL_SERVER_NAME } from './step.ts';
import { listenPrivately, type PrivateSocket } from './private-socket.ts';

/** Every agent can start an MCP server as a program. This one only passes bytes to the socket and back. */
const RELAY = "process.stdin.pipe(require('node:net').connect(process.argv[1])).pipe(process.stdout)";

export interface ServedTools {
  specs: readonly ToolSpec[];
  call(name: string, input: unknown): Promise<{ text: string; failed?: boolean }>;
}

/** The bridge's own tools, for one agent process. */
export function serveTools(tools: ServedTools, version: string): Promise<PrivateSocket> {
  return listenPrivately((socket) => {
    const { server } = new McpServer({ name: TOOL_SERVER_NAME, version }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: tools.specs.map(({ name, description, parameters }) => ({
        name,
        description,
        inputSchema: { ...parameters, type: 'object' as const },
      })),
    }));
    server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
      const { text, failed } = await tools.call(params.name, params.arguments ?? {});
      return { content: [{ type: 'text', text }], isError: failed };
    });
    socket.on('close', () => void server.close());
    void server.connect(new StdioServerTransport(socket, socket));
  });
}

export function toolServerEntry(socketPath: string): McpServerStdio {
  const env = [{ name: 'ELECTRON_RUN_AS_NODE', value: '1' }];
  return { name: TOOL_SERVER_NAME, command: process.execPath, args: ['-e', RELAY, socketPath], env };
}
