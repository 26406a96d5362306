import { phrases as bridgePhrases } from '../bridge/phrases.ts';
import type { Session } from '../bridge/sessions.ts';
import type { CommandContext } from './command.ts';

export function currentProject({ bridge, contact }: CommandContext): string {
  return bridge.dispatcher.projectOf(contact);
}

export function currentSession(context: CommandContext): Session | undefined {
  return context.bridge.sessions.current(context.contact.id, currentProject(context));
}

export function projectName(context: CommandContext, projectId = currentProject(context)): string {
  return context.bridge.projects.nameOf(projectId, bridgePhrases[context.language].daily);
}

export function sessionTitle({ language }: CommandContext, session: Session | undefined): string {
  return session?.title || bridgePhrases[language].untitled;
}
