import * as vscode from 'vscode';
import { SECOND_MS, sleep } from '../../base/clock.ts';
import type { ChannelStatus } from '../../channels/channel.ts';
import type { SecretName } from '../../channels/optional/secrets.ts';
import { secureAddress } from '../../settings/address.ts';
import type { FeatureContext } from '../feature.ts';
import { confirm, notify, showLogsAction, withProgress } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';
import { type ChannelForm, channelForms, statusText, type TextKey } from './catalog.ts';

const CONNECT_WAIT_MS = 20 * SECOND_MS;
const STATUS_CHECK_MS = 500;

interface Answers {
  values: [TextKey, string][];
  secrets: Partial<Record<SecretName, string>>;
}

/** Nothing is saved until the last question is answered. */
export async function setUpChannel(context: FeatureContext): Promise<void> {
  const { client, settings } = context;
  const { channels } = await client.api.state();
  const form = await pick(
    vscode.l10n.t('Which channel?'),
    channelForms().map((each) => ({
      label: each.name,
      description: statusText(channels.find(({ id }) => id === each.id)?.status),
      detail: each.summary,
      value: each,
    })),
  );
  if (!form) return;
  const action = settings.get(form.switch) ? await askAction(form) : await acceptRisk(form);
  if (action === 'switch-off') return settings.set(form.switch, false);
  const answers = action && (await ask(context, form));
  if (!answers) return;

  // Off meanwhile, so that a new secret never goes to the old address, nor the old secret to the new one.
  const moves = answers.values.some(([key, value]) => value !== settings.get(key));
  if (moves && settings.get(form.switch)) await settings.set(form.switch, false);
  for (const [key, value] of answers.values) await settings.set(key, value);
  await client.api.channels.saveSecrets(form.id, answers.secrets);
  await settings.set(form.switch, true);
  await report(context, form);
}

function askAction({ name }: ChannelForm): Promise<'set-up' | 'switch-off' | undefined> {
  return pick(name, [
    { label: vscode.l10n.t('Change its set-up'), value: 'set-up' },
    { label: vscode.l10n.t('Switch it off'), value: 'switch-off' },
  ]);
}

async function acceptRisk({ name, automatesWeChat }: ChannelForm): Promise<'set-up' | undefined> {
  const accepted =
    !automatesWeChat ||
    (await confirm(
      vscode.l10n.t('{0} puts a WeChat account at risk', name),
      vscode.l10n.t(
        'It automates a personal WeChat client through third-party software. WeChat does not allow that, and may restrict or ban the account. Use an account that you can afford to lose.',
      ),
      vscode.l10n.t('Accept the Risk'),
    ));
  return accepted ? 'set-up' : undefined;
}

async function ask(
  { settings }: FeatureContext,
  { addresses, path, secrets }: ChannelForm,
): Promise<Answers | undefined> {
  const answers: Answers = { values: [], secrets: {} };
  for (const { key, title } of addresses) {
    const value = await askText({ title, value: settings.get(key), validateInput: addressProblem });
    if (value === undefined) return undefined;
    answers.values.push([key, value]);
  }
  if (path) {
    const value = await askText({ title: path.title, prompt: path.prompt, value: settings.get(path.key) });
    if (value === undefined) return undefined;
    answers.values.push([path.key, value]);
  }
  const fromPath = path !== undefined && answers.values.at(-1)?.[1] !== '';
  const prompt = fromPath
    ? vscode.l10n.t('Leave it empty to read it from the path that you gave.')
    : vscode.l10n.t("It is kept in VS Code's secret storage. Leave it empty to keep the saved one.");
  for (const { name, title } of secrets) {
    const value = await askText({ title, prompt, password: true });
    if (value === undefined) return undefined;
    if (value || fromPath) answers.secrets[name] = value;
  }
  return answers;
}

/** Windows copies a path with quotes around it. */
async function askText(options: vscode.InputBoxOptions): Promise<string | undefined> {
  return (await vscode.window.showInputBox({ ...options, ignoreFocusOut: true }))?.trim().replace(/^"(.*)"$/, '$1');
}

function addressProblem(text: string): string | undefined {
  if (secureAddress.safeParse(text).success) return undefined;
  return vscode.l10n.t('Enter an https:// address, or an http:// address on this computer.');
}

async function report(context: FeatureContext, { id, name }: ChannelForm): Promise<void> {
  const status = await withProgress(vscode.l10n.t('Connecting to {0}…', name), () => settledStatus(context, id));
  if (status?.state !== 'connected') {
    return notify(
      'warning',
      vscode.l10n.t('{0} is not connected yet: {1}', name, statusText(status)),
      showLogsAction(),
    );
  }
  const actions = [{ title: vscode.l10n.t('Add Chat'), command: 'wechat.addChat', args: [id] }];
  if (!(await context.client.api.channels.hasOwner(id))) {
    actions.push({ title: vscode.l10n.t('Show Owner Code'), command: 'wechat.showOwnerCode', args: [id] });
  }
  notify('info', vscode.l10n.t('{0} is connected. It answers only the chats that you add.', name), ...actions);
}

async function settledStatus({ client, clock }: FeatureContext, channelId: string): Promise<ChannelStatus | undefined> {
  const { signal } = new AbortController();
  for (const deadline = clock.now() + CONNECT_WAIT_MS; ;) {
    await sleep(clock, STATUS_CHECK_MS, signal);
    const { channels, paused } = await client.api.state();
    const status = channels.find(({ id }) => id === channelId)?.status;
    if (paused || status?.state === 'connected' || status?.state === 'retrying' || clock.now() > deadline)
      return status;
  }
}
