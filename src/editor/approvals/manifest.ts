import type { ManifestFragment } from '../manifest-fragment.ts';

export const approvalsManifest: ManifestFragment = {
  commands: [
    { command: 'wechat.reviewApprovals', title: { en: 'Review Approvals', zh: '查看待批准的操作' } },
    { command: 'wechat.approval.answer', title: { en: 'Answer Approval', zh: '答复待批准的操作' }, palette: 'false' },
  ],
};
