import type { Language } from '../base/language.ts';
import type { Role } from '../bridge/access.ts';
import type { ApprovalChoice, OpenApproval } from '../bridge/approvals/approval.ts';
import type { Reply } from '../bridge/menus.ts';
import type { Session, SessionQuery } from '../bridge/sessions.ts';
import type { ChannelStatus } from '../channels/channel.ts';
import type { FeatureApis } from '../features/features.ts';
import type { Mode } from '../tools/tool.ts';
import type { AccountApi, AccountState } from './account.ts';
import type { ConsoleApi } from './console/api.ts';
import type { ModelsApi } from './models-api.ts';
import type { MarkdownPage } from './session-markdown.ts';

/** Everything a view, in any window, can ask of the bridge. All values are plain JSON. */
export type BridgeApi = CoreApi & FeatureApis & { console: ConsoleApi };

export interface CoreApi {
  state(): Promise<BridgeState>;
  account: AccountApi;
  models: ModelsApi;
  commands: {
    /** Runs a chat command, such as `/stay 2`, for a contact, and returns its reply instead of sending it. */
    run(contactId: string, line: string, language: Language): Promise<Reply>;
  };
  contacts: {
    list(): Promise<ContactView[]>;
    setRole(contactId: string, role: 'admin' | 'guest' | 'blocked'): Promise<void>;
    sendText(contactId: string, markdown: string): Promise<void>;
    sendFile(contactId: string, path: string): Promise<void>;
  };
  projects: {
    /** Daily, the open folders, and closed ones that have sessions. */
    list(): Promise<ProjectView[]>;
    /** Tells the leader that some window's folders changed. */
    refresh(): Promise<void>;
    /** Tells routing that these projects' files or editors changed. */
    touch(projectIds: string[]): Promise<void>;
    /** The only way to unlock full-auto; choosing another mode here locks it again. */
    setMode(projectId: string, mode: Mode): Promise<void>;
  };
  sessions: {
    /** Most recently used first. */
    list(query: SessionQuery): Promise<SessionView[]>;
    switchTo(sessionId: string): Promise<void>;
    rename(sessionId: string, title: string): Promise<void>;
    setArchived(sessionId: string, archived: boolean): Promise<void>;
    delete(sessionId: string): Promise<void>;
    markdown(sessionId: string, language: Language, earlier?: number): Promise<MarkdownPage>;
    /** The files of the last turn that changed any. `before` is a copy of the old content; a new file has none. */
    changedFiles(sessionId: string): Promise<{ path: string; before?: string }[]>;
  };
  approvals: {
    answer(approvalId: string, choice: ApprovalChoice): Promise<void>;
  };
}

export interface BridgeState {
  paused: boolean;
  channels: { id: string; status: ChannelStatus }[];
  account: AccountState;
  /** `wechat.model`, if one is set. */
  model: string | undefined;
  owner: ContactView | undefined;
  approvals: OpenApproval[];
  runningTurns: number;
}

export interface ContactView {
  id: string;
  channel: string;
  name: string;
  isGroup: boolean;
  role: Role;
  projectId: string;
  /** Empty for Daily, whose name depends on the language. */
  projectName: string;
  stayUntil: number | undefined;
  busy: boolean;
  heardAt: number;
  /** Undefined where the channel has no budget. */
  sendsLeft: number | undefined;
  heldReplies: number;
  unconfirmedSends: number;
}

export interface ProjectView {
  /** The folder's path, or `DAILY`. */
  id: string;
  /** Empty for Daily. */
  name: string;
  open: boolean;
  mode: Mode;
  sessionCount: number;
}

export interface SessionView extends Session {
  /** Its contact's next message goes here. */
  current: boolean;
  busy: boolean;
}
