import type { ProjectView } from '../../app/api.ts';
import type { FeatureContext } from '../feature.ts';
import type { TreeNode } from '../shared/tree.ts';
import { archiveNode, moreNode, projectNode, sessionNode, setUpModelNode } from './nodes.ts';

/** Every redraw reads what is shown, so its cost must not grow with the number of sessions. */
const PAGE_SESSIONS = 50;

/** Projects, each with its newest sessions and its archive. */
export class SessionsTree {
  readonly #context: FeatureContext;
  readonly #limits = new Map<string, number>();

  constructor(context: FeatureContext) {
    this.#context = context;
  }

  async roots(): Promise<TreeNode[]> {
    const { client, settings } = this.#context;
    const projects = await client.api.projects.list();
    const nodes = projects.map((project) =>
      projectNode(project, project.id === client.state?.owner?.projectId, () => this.#inProject(project)),
    );
    if (settings.get('model')) return nodes;
    // An empty view shows its welcome text, which leads to a model.
    return projects.some(({ sessionCount }) => sessionCount > 0) ? [setUpModelNode(), ...nodes] : [];
  }

  showMore(listId: string): void {
    this.#limits.set(listId, this.#limitOf(listId) + PAGE_SESSIONS);
  }

  async #inProject({ id: projectId }: ProjectView): Promise<TreeNode[]> {
    const [nodes, archived] = await Promise.all([
      this.#page(projectId, false),
      this.#context.client.api.sessions.list({ projectId, archived: true, limit: 1 }),
    ]);
    return archived.length === 0 ? nodes : [...nodes, archiveNode(projectId, () => this.#page(projectId, true))];
  }

  async #page(projectId: string, archived: boolean): Promise<TreeNode[]> {
    const { client, clock } = this.#context;
    const listId = `${archived ? 'archived' : 'active'}:${projectId}`;
    const limit = this.#limitOf(listId);
    const [sessions, contacts] = await Promise.all([
      client.api.sessions.list({ projectId, archived, limit: limit + 1 }),
      client.api.contacts.list(),
    ]);
    const names = new Map(contacts.filter(({ role }) => role !== 'owner').map(({ id, name }) => [id, name]));
    const nodes = sessions
      .slice(0, limit)
      .map((session) => sessionNode(session, names.get(session.contactId), clock.now()));
    return sessions.length > limit ? [...nodes, moreNode(listId)] : nodes;
  }

  #limitOf(listId: string): number {
    return this.#limits.get(listId) ?? PAGE_SESSIONS;
  }
}
