import * as vscode from 'vscode';
import { keysOf, mcpKeyName } from '../../tools/mcp/keys.ts';
import { KEYED_APIS, searchKeyName } from '../../tools/web/engines.ts';
import type { FeatureContext } from '../feature.ts';
import { notify } from '../shared/notify.ts';
import { type Choice, pick } from '../shared/pick.ts';

/** Takes the key of an MCP server or a search API into SecretStorage. */
export async function setToolKey({ settings, extension, client }: FeatureContext): Promise<void> {
  const choices: Choice<{ secret: string; server?: string }>[] = [
    ...Object.entries(settings.get('mcpServers')).flatMap(([server, entry]) =>
      keysOf(entry).map((key) => ({
        label: server,
        description: `MCP · \${${key}}`,
        value: { secret: mcpKeyName(server, key), server },
      })),
    ),
    ...settings
      .get('web.searchEngines')
      .filter(({ engine }) => engine in KEYED_APIS)
      .map(({ engine }) => ({ label: engine, value: { secret: searchKeyName(engine) } })),
  ];
  if (choices.length === 0) {
    const cure = vscode.l10n.t(
      'Nothing needs a key. Write ${key} in wechat.mcpServers, or add tavily or bocha to wechat.web.searchEngines.',
    );
    return notify('info', cure);
  }
  const title = vscode.l10n.t('Set Tool Key');
  const chosen = await pick(title, choices);
  if (!chosen) return;
  const prompt = vscode.l10n.t('Paste the key. It is kept in secret storage; an empty one removes it.');
  const key = (await vscode.window.showInputBox({ title, prompt, password: true, ignoreFocusOut: true }))?.trim();
  if (key === undefined) return;
  await (key ? extension.secrets.store(chosen.secret, key) : extension.secrets.delete(chosen.secret));
  if (chosen.server !== undefined) await client.api.plugins.restart('mcp', chosen.server);
}
