import { compact, needsCompaction } from '../agents/builtin/compaction.ts';
import { describeError } from '../base/errors.ts';
import type { Bridge } from '../bridge/bridge.ts';
import type { Feature, TurnScope } from '../bridge/feature.ts';
import { DAILY } from '../bridge/projects.ts';
import type { Models } from '../models/model.ts';
import { coreTools } from '../tools/core-tools.ts';
import { projectInstructions } from '../tools/instructions.ts';

/** Files, commands and the editor, with the project's standing instructions. */
export function projectWork(bridge: Bridge): Feature {
  const tools = coreTools(bridge);
  return {
    name: 'project work',
    tools: ({ session, confined }) =>
      tools({ projectId: session.projectId === DAILY ? undefined : session.projectId, confined }),
    async instructions({ session, folder }) {
      const text = session.projectId === DAILY ? undefined : await projectInstructions(folder);
      return text && `The project's standing instructions (AGENTS.md):\n\n${text}`;
    },
  };
}

/** Summarizes a long session between turns, so that the user does not wait for it. */
export function compaction({ transcripts, chatSettings, closing, clock, log }: Bridge, models: Models): Feature {
  const underWay = new Set<string>();

  async function compactIfDue({ session, contact }: TurnScope): Promise<void> {
    const model = models.route(chatSettings.override(contact.id, 'model'));
    await transcripts.use(session.id, async (transcript) => {
      if (!needsCompaction(transcript, chatSettings.get(contact.id, 'compaction.tokens'), model.contextWindow)) return;
      const result = await compact(transcript, { model, signal: closing, clock });
      if (result.kind === 'failed') throw result.error;
      log.info(`Session ${session.id}: ${result.kind}.`);
    });
  }

  return {
    name: 'compaction',
    answered(scope) {
      const { id } = scope.session;
      if (underWay.has(id)) return;
      underWay.add(id);
      void compactIfDue(scope)
        .catch((error: unknown) =>
          log.warn(`Session ${id} stays as it is, since its summary failed: ${describeError(error)}`),
        )
        .finally(() => underWay.delete(id));
    },
  };
}
