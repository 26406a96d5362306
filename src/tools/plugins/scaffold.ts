import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '../../base/errors.ts';

export const NEW_PLUGIN_ID = /^[a-z\d][a-z\d-]{1,40}$/;

/** Writes a plugin that works as it is, and returns the path of its code. Never overwrites. */
export async function scaffoldPlugin(home: string, id: string): Promise<string> {
  if (!NEW_PLUGIN_ID.test(id)) throw new Error('An id is 2 to 41 lower-case letters, digits and dashes.');
  const folder = join(home, id);
  await mkdir(home, { recursive: true, mode: 0o700 });
  await mkdir(folder).catch((error: unknown) => {
    throw errorCode(error) === 'EEXIST' ? new Error(`${folder} exists already. Choose another id.`) : error;
  });
  const config = [{ key: 'greeting', label: 'Greeting', type: 'string', default: 'Hello' }];
  const manifest = {
    id,
    name: id,
    version: '0.1.0',
    description: '',
    entry: 'index.mjs',
    capabilities: ['tool'],
    config,
  };
  const entry = join(folder, 'index.mjs');
  await writeFile(entry, sampleCode(`${id.replaceAll('-', '_')}_greet`));
  await writeFile(join(folder, 'plugin.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  return entry;
}

function sampleCode(toolName: string): string {
  return `// Saving this file reloads the plugin. ctx has config, dataDir, log, ai and wechat.
export function setup(ctx) {
  return {
    tools: [
      {
        name: '${toolName}',
        description: 'Greet someone by name.',
        parameters: {
          type: 'object',
          properties: { name: { type: 'string' } },
          required: ['name'],
        },
        // The model reads what this returns, as JSON. A picture named in \`path\` goes to the chat.
        async run({ name }) {
          return { success: true, text: \`\${ctx.config.greeting}, \${name}!\` };
        },
      },
    ],
  };
}
`;
}
