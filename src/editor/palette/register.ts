import * as vscode from 'vscode';
import type { Reply } from '../../bridge/menus.ts';
import { formatForChat } from '../../text/format.ts';
import type { FeatureContext } from '../feature.ts';
import { registerDocuments } from '../shared/documents.ts';
import { notify } from '../shared/notify.ts';
import { pick, pickContact } from '../shared/pick.ts';
import { paletteEntries } from './entries.ts';

/** A reply with more lines than this reads badly in a notification, which joins them. */
const MAX_NOTIFIED_LINES = 2;

/** Chat commands at the desk: the same code answers, and a menu becomes a quick pick. */
export function registerPalette(context: FeatureContext): void {
  const { client, language } = context;
  let lastReply = '';
  const replies = registerDocuments(context, 'wechat-reply', () => lastReply);

  const show = async (markdown: string): Promise<void> => {
    const lines = plainLines(markdown);
    if (lines.length <= MAX_NOTIFIED_LINES) return notify('info', lines.join(' '));
    // A chat shows every line break; the preview needs two spaces before one.
    lastReply = markdown.replaceAll('\n', '  \n');
    replies.refresh();
    await vscode.commands.executeCommand('markdown.showPreview', replies.uri(`${vscode.l10n.t('WeChat')}.md`, ''));
  };

  const run = async (firstLine: string): Promise<void> => {
    const contact = await pickContact(client);
    if (!contact) return;
    let line: string | undefined = firstLine;
    while (line !== undefined) {
      const reply = await client.api.commands.run(contact.id, line, language);
      if (!reply.choices?.length) return show(reply.text);
      line = await pickNextLine(reply);
    }
  };

  for (const { command, line } of paletteEntries()) context.command(command, () => run(line));
  context.command('wechat.explainRouting', async () => {
    const message = await vscode.window.showInputBox({
      title: vscode.l10n.t('Explain Routing'),
      prompt: vscode.l10n.t('Type a message to see which project it would go to, and why. It is not sent.'),
    });
    if (message?.trim()) await run(`/route ${message}`);
  });
}

function pickNextLine({ text, choices = [], nextPage }: Reply): Promise<string | undefined> {
  const more = nextPage ? [{ label: vscode.l10n.t('Show more…'), value: nextPage }] : [];
  const items = choices.map(({ label, detail, current, command }) => ({
    label,
    description: detail,
    current,
    value: command,
  }));
  return pick(plainLines(text)[0] ?? '', [...items, ...more]);
}

function plainLines(markdown: string): string[] {
  return formatForChat(markdown, 'plain').split('\n').filter(Boolean);
}
