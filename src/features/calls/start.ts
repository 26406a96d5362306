import { lateReplies } from '../../bridge/approvals/late-replies.ts';
import type { FeatureParts, StartedFeature } from '../parts.ts';
import { isAgentTask } from './agent-task.ts';
import { Questions, type QuestionState } from './questions.ts';
import { type CommandResult, Results } from './results.ts';
import { RollCall, type WatchRequest } from './roll-call.ts';
import { Vigil, type VigilState } from './vigil.ts';

export interface CallsApi {
  /** The /watch commands that wait for the windows. */
  watchRequests(): Promise<WatchRequest[]>;
  answerWatchRequest(id: string, labels: string[]): Promise<void>;
  isAgentTask(name: string): Promise<boolean>;
  report(contactId: string, result: CommandResult): Promise<void>;
  /** Returns the question's id. It stays open only while its asker keeps looking for the answer. */
  ask(contactId: string, question: string): Promise<string>;
  lookForAnswer(id: string): Promise<QuestionState>;
  closeQuestion(id: string): Promise<void>;
  vigil(): Promise<VigilState>;
}

export interface CallsFeature extends StartedFeature<CallsApi> {
  rollCall: RollCall;
}

export function startCalls({ bridge }: FeatureParts): CallsFeature {
  const rollCall = new RollCall(bridge);
  const questions = new Questions(bridge);
  const results = new Results(bridge);
  const vigil = new Vigil(bridge);
  // The answer to a question is no reply to an old prompt, and neither is a reply to a command's result.
  bridge.features.add(questions.feature, lateReplies(bridge), results.feature, vigil.feature);
  return {
    rollCall,
    api: {
      watchRequests: async () => rollCall.requests(),
      answerWatchRequest: async (id, labels) => rollCall.answer(id, labels),
      isAgentTask: (name) => isAgentTask(bridge, name),
      report: async (contactId, result) => results.post(contactId, result),
      ask: async (contactId, question) => questions.ask(contactId, question),
      lookForAnswer: async (id) => questions.look(id),
      closeQuestion: async (id) => questions.close(id),
      vigil: async () => vigil.takeState(),
    },
    stop() {
      for (const part of [results, vigil]) part[Symbol.dispose]();
    },
  };
}
