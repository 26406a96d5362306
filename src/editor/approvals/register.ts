import * as vscode from 'vscode';
import type { ApprovalChoice, OpenApproval } from '../../bridge/approvals/approval.ts';
import type { FeatureContext } from '../feature.ts';
import { registerDocuments } from '../shared/documents.ts';
import { fitsNotification } from '../shared/literal.ts';
import { projectName } from '../shared/names.ts';
import { notify } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';
import { SUBJECT_LANGUAGE } from './manifest.ts';
import { answerActions, questionOf } from './wording.ts';

const REVIEW = 'wechat.reviewApprovals';

/** The buttons that allow a step appear only with its exact, whole subject: in the notification, or in a document. */
export function registerApprovals(context: FeatureContext): void {
  const { client } = context;
  const open = (): OpenApproval[] => client.state?.approvals ?? [];
  const find = (id: string): OpenApproval | undefined => open().find((approval) => approval.id === id);
  const tooLate = (): string => vscode.l10n.t('This step no longer waits for an answer.');
  const subjects = registerDocuments(context, 'wechat-approval', (id) => find(id)?.subject ?? tooLate());

  const ask = async (approval: OpenApproval): Promise<void> => {
    const actions = answerActions(approval.id);
    if (fitsNotification(approval.subject)) {
      return notify('warning', `${questionOf(approval)} ${approval.subject}`, ...actions);
    }
    const name = vscode.l10n.t('Approval {0}', approval.id.slice(-6));
    const document = await vscode.workspace.openTextDocument(subjects.uri(name, approval.id));
    await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, SUBJECT_LANGUAGE));
    notify('warning', `${questionOf(approval)} ${vscode.l10n.t('(the text of the document "{0}")', name)}`, ...actions);
  };

  /** Nothing takes the focus until the user asks for it. */
  const announce = (approval: OpenApproval): void => {
    if (fitsNotification(approval.subject)) return void context.attempt(() => ask(approval));
    const review = { title: vscode.l10n.t('Review'), command: REVIEW, args: [approval.id] };
    notify('warning', `${questionOf(approval)} ${vscode.l10n.t('(a text that does not fit here)')}`, review);
  };

  const reminder = createReminder();
  let announced = new Set<string>();
  context.own(
    reminder,
    client.onChange(['state'], () => {
      for (const approval of open()) if (!announced.has(approval.id)) announce(approval);
      announced = new Set(open().map(({ id }) => id));
      reminder.text = `$(shield) ${vscode.l10n.t('{0} to approve', announced.size)}`;
      if (announced.size > 0) reminder.show();
      else reminder.hide();
    }),
  );

  context.command(REVIEW, async (id?: string) => {
    if (open().length === 0) return notify('info', vscode.l10n.t('Nothing waits for your approval.'));
    const chosenId = id ?? (await pickApproval(open()));
    if (chosenId === undefined) return;
    const approval = find(chosenId);
    return approval ? ask(approval) : notify('info', tooLate());
  });
  context.command('wechat.approval.answer', (id: string, choice: ApprovalChoice) =>
    find(id) ? client.api.approvals.answer(id, choice) : notify('info', tooLate()),
  );
}

/** Stays in the status bar after the notification is gone. */
function createReminder(): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem('wechat.approvals', vscode.StatusBarAlignment.Right);
  item.name = vscode.l10n.t('WeChat approvals');
  item.command = REVIEW;
  item.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');
  return item;
}

async function pickApproval(approvals: OpenApproval[]): Promise<string | undefined> {
  if (approvals.length === 1) return approvals[0]?.id;
  return pick(
    vscode.l10n.t('Which step?'),
    approvals.map((step) => ({ label: step.subject, description: projectName(step.projectName), value: step.id })),
  );
}
