import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const text = (value: unknown) => ({ content: [{ type: 'text' as const, text: String(value) }] });

/** A real MCP server. Run as a program, it serves stdio. */
export function sampleServer() {
  const server = new McpServer({ name: 'sample', version: '1.0.0' });
  server.registerTool('add', { inputSchema: { a: z.number(), b: z.number() } }, ({ a, b }) => text(a + b));
  server.registerTool('show.picture', { inputSchema: { data: z.string() } }, ({ data }) => ({
    content: [{ type: 'image', mimeType: 'image/png', data }],
  }));
  server.registerTool('wait', {}, () => new Promise(() => {}));
  server.registerTool('grow', {}, () => (server.registerTool('grown', {}, () => text('new')), text('grew')));
  return server;
}

if (process.argv[1] === import.meta.filename) {
  const server = sampleServer();
  server.registerTool('about', {}, () => text(`${process.pid} ${process.env.SAMPLE_TOKEN}`));
  server.registerTool(
    'crash',
    {},
    () => new Promise(() => process.stderr.write('out of coffee', () => process.exit(1))),
  );
  await server.connect(new StdioServerTransport());
}
