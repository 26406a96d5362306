import type { Channel } from '../channels/channel.ts';
import type { Transcripts } from '../store/transcript.ts';
import { Access } from './access.ts';
import { Approvals } from './approvals/approvals.ts';
import { Channels } from './channels.ts';
import { ChatSettings } from './chat-settings.ts';
import { type Contact, contactIdOf, Contacts } from './contacts.ts';
import type { Core } from './core.ts';
import { Features } from './feature.ts';
import { Inbox } from './inbox/inbox.ts';
import { Menus } from './menus.ts';
import { Outbox } from './outbox/outbox.ts';
import { Projects } from './projects.ts';
import { Quotes } from './quotes.ts';
import { Sessions } from './sessions.ts';
import { OpenTranscripts } from './turns/open-transcripts.ts';

/** What the bridge keeps. The pipeline, the turns and the commands all work on these. */
export interface Records extends Core {
  access: Access;
  approvals: Approvals;
  channels: Channels;
  chatSettings: ChatSettings;
  contacts: Contacts;
  features: Features;
  inbox: Inbox;
  menus: Menus;
  outbox: Outbox;
  projects: Projects;
  quotes: Quotes;
  sessions: Sessions;
  transcripts: OpenTranscripts;
}

export function createRecords(core: Core, channelList: readonly Channel[], files: Transcripts): Records {
  const channels = new Channels(core, channelList);
  const contacts = new Contacts(core);
  const features = new Features(core.log);
  const inbox = new Inbox(core.store);
  const projects = new Projects(core);
  const quotes = new Quotes(core.store);
  const outbox = new Outbox({ core, channels, contacts, quotes, expectsMore: (id) => inbox.count(id, 'queued') > 0 });
  return {
    ...core,
    channels,
    contacts,
    features,
    inbox,
    outbox,
    projects,
    quotes,
    access: new Access(core),
    approvals: new Approvals(core, outbox, projects),
    chatSettings: new ChatSettings(core),
    menus: new Menus(core),
    sessions: new Sessions(core),
    transcripts: new OpenTranscripts(core, files, features),
  };
}

/** The owner's private chat, on the first channel that has one. */
export function ownerContact({ channels, access, contacts }: Records): Contact | undefined {
  return channels.statuses().flatMap(({ id }) => {
    const chatId = access.ownerOf(id);
    return chatId === undefined ? [] : (contacts.find(contactIdOf(id, { chatId, isGroup: false })) ?? []);
  })[0];
}
