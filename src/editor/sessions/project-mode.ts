import * as vscode from 'vscode';
import type { BridgeApi, ProjectView } from '../../app/api.ts';
import type { Mode } from '../../tools/tool.ts';
import { projectName } from '../shared/names.ts';
import { confirm } from '../shared/notify.ts';
import { pick } from '../shared/pick.ts';

export function modeName(mode: Mode): string {
  return {
    'read-only': vscode.l10n.t('Read-only'),
    ask: vscode.l10n.t('Ask'),
    'full-auto': vscode.l10n.t('Full-auto'),
  }[mode];
}

export async function setProjectMode(api: BridgeApi, given: ProjectView | undefined): Promise<void> {
  const project = given ?? (await pickProject(api));
  if (!project) return;
  const name = projectName(project.name);
  const mode = await pickMode(name, project.mode);
  if (!mode || (mode === 'full-auto' && !(await confirmFullAuto(name)))) return;
  await api.projects.setMode(project.id, mode);
}

async function pickProject(api: BridgeApi): Promise<ProjectView | undefined> {
  const open = (await api.projects.list()).filter((project) => project.open);
  return pick(
    vscode.l10n.t('For which project?'),
    open.map((project) => ({ label: projectName(project.name), description: modeName(project.mode), value: project })),
  );
}

function pickMode(project: string, current: Mode): Promise<Mode | undefined> {
  const modes: [Mode, string][] = [
    ['read-only', vscode.l10n.t('Reads and searches, and changes nothing.')],
    ['ask', vscode.l10n.t('Edits the project freely, and asks before commands and other risky steps.')],
    ['full-auto', vscode.l10n.t('Runs commands without asking.')],
  ];
  return pick(
    vscode.l10n.t('What may the agent do in {0}?', project),
    modes.map(([mode, detail]) => ({ label: modeName(mode), detail, current: mode === current, value: mode })),
  );
}

function confirmFullAuto(project: string): Promise<boolean> {
  return confirm(
    vscode.l10n.t('Turn on full-auto for {0}?', project),
    vscode.l10n.t(
      'The agent will run any command on this computer without asking, even one that a file or a web page talked it into.',
    ),
    vscode.l10n.t('Turn On Full-auto'),
  );
}
