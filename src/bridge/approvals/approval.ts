import type { ApprovalRequest } from '../../tools/tool.ts';

export type ApprovalChoice = 'once' | 'session' | 'deny';

/** A step that waits for an admin's word, on the phone or at the desk. */
export interface OpenApproval extends ApprovalRequest {
  id: string;
  contactId: string;
  sessionId: string;
  /** Empty for Daily. */
  projectName: string;
}
