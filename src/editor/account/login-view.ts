import * as vscode from 'vscode';
import type { BridgeState } from '../../app/api.ts';
import type { LoginState } from '../../channels/ilink/login.ts';
import type { LoginView } from './login-contract.ts';

export async function loginView({ account, model, paused }: BridgeState): Promise<LoginView> {
  const { login, newcomer, ownerCode, loggedIn, loggedInElsewhere } = account;
  if (newcomer !== undefined) {
    return { heading: vscode.l10n.t('A different WeChat account scanned the code'), isWaiting: true };
  }
  if (login && login.step !== 'confirmed' && login.step !== 'already-bound' && login.step !== 'cancelled') {
    const warning = vscode.l10n.t(
      'WeChat Bridge is also logged in from another VS Code environment (local, WSL or SSH). Scanning here ends that login.',
    );
    return { ...(await stepView(login)), warning: loggedInElsewhere ? warning : undefined };
  }
  if (ownerCode !== undefined) {
    return {
      heading: vscode.l10n.t('Send this code to the bot'),
      detail: vscode.l10n.t('Whoever sends it from WeChat becomes the owner, so keep it to yourself.'),
      ownerCode,
      button: { label: vscode.l10n.t('Scan a QR Code Instead'), request: 'scanAgain' },
    };
  }
  if (!loggedIn || login?.step === 'cancelled') return endedView(vscode.l10n.t('No login is under way'));
  return {
    heading:
      login?.step === 'already-bound'
        ? vscode.l10n.t('You were already logged in')
        : vscode.l10n.t('You are logged in'),
    warning: paused ? vscode.l10n.t('The bridge is paused. Run "WeChat: Resume" to receive messages.') : undefined,
    ...nextStep(model),
  };
}

function nextStep(model: string | undefined): Pick<LoginView, 'detail' | 'button'> {
  if (!model) {
    return {
      detail: vscode.l10n.t('One step is left: choose the model that answers.'),
      button: { label: vscode.l10n.t('Set Up Model'), request: 'setUpModel' },
    };
  }
  return {
    detail: vscode.l10n.t(
      'Send the bot a message from WeChat. It answers while this computer is awake and VS Code is open.',
    ),
    button: { label: vscode.l10n.t('Close'), request: 'close' },
  };
}

async function stepView(
  login: Exclude<LoginState, { step: 'confirmed' | 'already-bound' | 'cancelled' }>,
): Promise<LoginView> {
  switch (login.step) {
    case 'starting':
      return { heading: vscode.l10n.t('Getting a QR code…'), isWaiting: true };
    case 'waiting':
      return qrView(login);
    case 'scanned':
      return { heading: vscode.l10n.t('Scanned'), detail: vscode.l10n.t('Confirm on your phone.'), isWaiting: true };
    case 'needs-pin':
      return {
        heading: vscode.l10n.t('Enter the digits shown on your phone'),
        detail: login.wrong ? vscode.l10n.t('Those digits were not right. Try again.') : undefined,
        pin: { label: vscode.l10n.t('PIN'), submit: vscode.l10n.t('Continue') },
      };
    case 'checking-pin':
      return { heading: vscode.l10n.t('Checking the digits…'), isWaiting: true };
    case 'expired':
      return endedView(vscode.l10n.t('The QR code has expired'));
    case 'blocked':
      return endedView(vscode.l10n.t('Too many wrong digits'), vscode.l10n.t('Wait a moment, then scan a new code.'));
    case 'failed':
      return endedView(
        vscode.l10n.t('The login failed'),
        vscode.l10n.t('Check your network and proxy, then try again. Cause: {0}', login.cause),
      );
  }
}

async function qrView({ qrText, renewed }: Extract<LoginState, { step: 'waiting' }>): Promise<LoginView> {
  const { toString: draw } = await import('qrcode');
  const svg = await draw(qrText, { type: 'svg' });
  const details = {
    first: vscode.l10n.t('In WeChat, tap + and then Scan. Whoever scans this code becomes the owner.'),
    expired: vscode.l10n.t('The last code expired. Scan this new one.'),
    blocked: vscode.l10n.t('There were too many wrong digits. Scan this new code.'),
  };
  return {
    heading: vscode.l10n.t('Scan with WeChat'),
    detail: details[renewed ?? 'first'],
    qr: { image: `data:image/svg+xml;base64,${btoa(svg)}`, description: vscode.l10n.t('QR code for logging in') },
  };
}

function endedView(heading: string, detail?: string): LoginView {
  return { heading, detail, button: { label: vscode.l10n.t('Get a New QR Code'), request: 'scanAgain' } };
}
