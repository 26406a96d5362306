import type { ManifestFragment } from '../manifest-fragment.ts';

export const SUBJECT_LANGUAGE = 'wechat-approval';

export const approvalsManifest: ManifestFragment = {
  // No part of a subject may hide beyond the edge of the window, or pass for something else.
  languages: [
    {
      id: SUBJECT_LANGUAGE,
      settings: {
        'editor.wordWrap': 'on',
        'editor.renderControlCharacters': true,
        'editor.unicodeHighlight.invisibleCharacters': true,
        'editor.links': false,
      },
    },
  ],
  commands: [
    { command: 'wechat.reviewApprovals', title: { en: 'Review Approvals', zh: '查看待批准的操作' } },
    { command: 'wechat.approval.answer', title: { en: 'Answer Approval', zh: '答复待批准的操作' }, palette: 'false' },
  ],
};
