import * as vscode from 'vscode';
import type { BridgeState } from '../../app/api.ts';
import { shortTime } from '../../text/local-time.ts';
import type { Connection } from '../shared/connection.ts';
import { withoutIcons } from '../shared/literal.ts';
import { projectName } from '../shared/names.ts';

export interface StatusLook {
  text: string;
  tooltip: string;
  command: string;
  needsAttention?: boolean;
}

const SHOW_SIDEBAR = 'workbench.view.extension.wechat';

export function statusLook(connection: Connection, state: BridgeState | undefined, now: number): StatusLook {
  switch (connection.state) {
    case 'connected':
      return connectedLook(state, now);
    case 'starting':
    case 'connecting':
      return {
        text: `$(loading~spin) ${vscode.l10n.t('WeChat')}`,
        tooltip: vscode.l10n.t('Connecting to WeChat…'),
        command: 'wechat.showLogs',
      };
    case 'retrying':
      return {
        text: `$(debug-disconnect) ${vscode.l10n.t('WeChat: reconnecting')}`,
        tooltip: vscode.l10n.t('WeChat cannot be reached ({0}). The bridge keeps trying.', connection.cause),
        command: 'wechat.showLogs',
        needsAttention: true,
      };
    case 'failed':
      return {
        text: `$(error) ${vscode.l10n.t('WeChat: stopped')}`,
        tooltip: connection.cause,
        command: 'wechat.showLogs',
        needsAttention: true,
      };
    case 'expired':
      return {
        text: `$(warning) ${vscode.l10n.t('WeChat: login ended')}`,
        tooltip: vscode.l10n.t('Click to scan a QR code.'),
        command: 'wechat.logIn',
        needsAttention: true,
      };
    case 'paused':
      return {
        text: `$(debug-pause) ${vscode.l10n.t('WeChat: paused')}`,
        tooltip: vscode.l10n.t('Click to receive and answer messages again.'),
        command: 'wechat.resume',
      };
    case 'off':
    case 'logged-out':
      return {
        text: `$(comment-discussion) ${vscode.l10n.t('WeChat: log in')}`,
        tooltip: vscode.l10n.t('Click to scan a QR code.'),
        command: 'wechat.logIn',
      };
  }
}

function connectedLook(state: BridgeState | undefined, now: number): StatusLook {
  const { owner, model, runningTurns } = state ?? {};
  const stayUntil = owner?.stayUntil ?? 0;
  const held = owner?.heldReplies ?? 0;
  const text = [
    `${runningTurns ? '$(loading~spin)' : '$(comment-discussion)'} ${vscode.l10n.t('WeChat')}`,
    owner && withoutIcons(projectName(owner.projectName)),
    stayUntil > now && `$(pinned) ${shortTime(stayUntil, now)}`,
    held > 0 && vscode.l10n.t('{0} held', held),
  ];
  const tooltip = [
    vscode.l10n.t('Connected to WeChat'),
    owner && vscode.l10n.t('Project: {0}', projectName(owner.projectName)),
    model ? vscode.l10n.t('Model: {0}', model) : vscode.l10n.t('No model is set up yet.'),
    stayUntil > now && vscode.l10n.t('Staying until {0}', shortTime(stayUntil, now)),
    held > 0 && vscode.l10n.t('Replies held until the next message from WeChat: {0}', held),
  ];
  return { text: text.filter(Boolean).join(' · '), tooltip: tooltip.filter(Boolean).join('\n'), command: SHOW_SIDEBAR };
}
