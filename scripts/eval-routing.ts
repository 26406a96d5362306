import { join } from 'node:path';
import * as z from 'zod';
import { decide } from '../src/routing/decide.ts';
import { readMessage } from '../src/routing/message.ts';
import { policyOf } from '../src/routing/policy.ts';
import { ProfileBuilder } from '../src/routing/profile.ts';
import { readsLikeWork, scoreProject } from '../src/routing/score.ts';
import { Settings } from '../src/settings/settings.ts';
import { evaluate, percent, readItems } from './eval-data.ts';

const projectSchema = z.object({
  name: z.string(),
  readme: z.string().default(''),
  paths: z.array(z.string()).default([]),
  recentCommits: z.array(z.string()).default([]),
});
const messageSchema = z.object({ text: z.string(), project: z.string().nullish(), kind: z.string() });

const IN_DAILY = { currentProjectId: undefined, pinned: false, manualSwitchAt: undefined };

await evaluate('routing', (folder) => {
  const defaults = policyOf(new Settings({ read: () => undefined, write: async () => undefined }));
  const profiles = readItems(join(folder, 'projects.json'), projectSchema).map((project) => {
    const builder = new ProfileBuilder([project.name]);
    builder.addIntro(project.readme);
    builder.addHistory(project.recentCommits);
    for (const path of project.paths) builder.addPath(path);
    return { projectId: project.name, profile: builder.build() };
  });

  const results = readItems(join(folder, 'messages.jsonl'), messageSchema).map(({ text, project, kind }) => {
    const message = readMessage(text);
    const scores = profiles.map(({ projectId, profile }) => ({ projectId, ...scoreProject(message, profile) }));
    const verdict = decide(IN_DAILY, { scores, readsLikeWork: readsLikeWork(message) }, defaults, 0);
    const own = scores.find(({ projectId }) => projectId === project)?.score ?? 0;
    return {
      project,
      kind,
      isTop: own > 0 && scores.every(({ projectId, score }) => projectId === project || score < own),
      switchedTo: verdict.kind === 'switch' ? verdict.projectId : undefined,
      menu: verdict.kind === 'menu' ? verdict.projectIds : [],
    };
  });

  const work = results.filter(({ project }) => project);
  const chat = results.filter(({ kind }) => kind === 'chat');
  const hard = results.filter(({ kind }) => kind.startsWith('hard-'));
  return {
    top1: percent(work, ({ isTop }) => isTop),
    recall: percent(work, ({ project, switchedTo }) => switchedTo === project),
    wrongProject: percent(work, ({ project, switchedTo }) => switchedTo !== undefined && switchedTo !== project),
    chatSwitched: percent(chat, ({ switchedTo }) => switchedTo !== undefined),
    hardSwitched: percent(hard, ({ switchedTo }) => switchedTo !== undefined),
    menuOnChat: percent(chat, ({ menu }) => menu.length > 0),
    reachedWithMenu: percent(work, ({ project, switchedTo, menu }) => [switchedTo, ...menu].includes(project ?? '')),
  };
});
