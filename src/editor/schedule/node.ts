import * as vscode from 'vscode';
import type { JobState, JobView } from '../../features/schedule/job.ts';
import type { TreeNode } from '../shared/tree.ts';

const LOOKS: Partial<Record<JobState, { icon: string; color?: string }>> = {
  paused: { icon: 'debug-pause', color: 'disabledForeground' },
  running: { icon: 'sync~spin' },
  held: { icon: 'inbox', color: 'list.warningForeground' },
  'cannot-run': { icon: 'warning', color: 'list.warningForeground' },
};

export interface JobNode extends TreeNode {
  job: JobView;
}

/** `contactName` is left out for the owner. */
export function jobNode(job: JobView, contactName: string | undefined): JobNode {
  const { icon, color } = LOOKS[job.state] ?? { icon: job.kind === 'reminder' ? 'bell' : 'watch' };
  const item = new vscode.TreeItem(job.title);
  item.id = job.id;
  item.description = [job.summary, contactName].filter(Boolean).join(' · ');
  item.tooltip = [job.text, item.description, job.repeats].filter(Boolean).join('\n');
  item.iconPath = new vscode.ThemeIcon(icon, color === undefined ? undefined : new vscode.ThemeColor(color));
  item.contextValue = `job:${job.paused ? 'paused' : 'on'}:${job.fromSettings ? 'settings' : 'stored'}`;
  return { item, job };
}
