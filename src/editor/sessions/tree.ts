import * as vscode from 'vscode';
import type { ProjectView } from '../../app/api.ts';
import type { FeatureContext } from '../feature.ts';
import { Pages } from '../shared/pages.ts';
import type { TreeNode } from '../shared/tree.ts';
import { archiveNode, projectNode, sessionNode, setUpModelNode, trustNode } from './nodes.ts';

/** Every redraw reads the sessions of each unfolded project, and a long list hides the other projects. */
const MAX_UNFOLDED = 6;

/** Projects, each with its newest sessions and its archive. */
export class SessionsTree {
  readonly pages = new Pages('wechat.sessions.showMore');
  readonly #context: FeatureContext;

  constructor(context: FeatureContext) {
    this.#context = context;
  }

  async roots(): Promise<TreeNode[]> {
    const { client, settings } = this.#context;
    const projects = await client.api.projects.list();
    const isAmongFew = projects.filter(({ open }) => open).length <= MAX_UNFOLDED;
    const nodes: TreeNode[] = projects.map((project) =>
      projectNode(project, { isCurrent: project.id === client.state?.owner?.projectId, isAmongFew }, () =>
        this.#inProject(project),
      ),
    );
    if (!vscode.workspace.isTrusted) nodes.push(trustNode());
    if (settings.get('model')) return nodes;
    // An empty view shows its welcome text, which leads to a model.
    return projects.some(({ sessionCount }) => sessionCount > 0) ? [setUpModelNode(), ...nodes] : [];
  }

  async #inProject({ id: projectId }: ProjectView): Promise<TreeNode[]> {
    const [nodes, archived] = await Promise.all([
      this.#page(projectId, false),
      this.#context.client.api.sessions.list({ projectId, archived: true, limit: 1 }),
    ]);
    return archived.length === 0 ? nodes : [...nodes, archiveNode(projectId, () => this.#page(projectId, true))];
  }

  #page(projectId: string, archived: boolean): Promise<TreeNode[]> {
    const { client, clock } = this.#context;
    return this.pages.rows(`${archived ? 'archived' : 'active'}:${projectId}`, async (limit) => {
      const [sessions, contacts] = await Promise.all([
        client.api.sessions.list({ projectId, archived, limit }),
        client.api.contacts.list(),
      ]);
      const names = new Map(contacts.filter(({ role }) => role !== 'owner').map(({ id, name }) => [id, name]));
      return sessions.map((session) => sessionNode(session, names.get(session.contactId), clock.now()));
    });
  }
}
