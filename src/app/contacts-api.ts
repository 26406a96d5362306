import { isAdmitted } from '../bridge/access.ts';
import type { Bridge } from '../bridge/bridge.ts';
import type { Contact } from '../bridge/contacts.ts';
import type { BridgeApi, ContactView } from './api.ts';

export function viewOfContact(bridge: Bridge, contact: Contact): ContactView {
  const { access, projects, dispatcher, turns, outbox, clock } = bridge;
  const { id, channel, name, isGroup, stayUntil, heardAt } = contact;
  const { left, waiting, unconfirmed } = outbox.standing(id);
  const projectId = dispatcher.projectOf(contact);
  return {
    id,
    channel,
    name,
    heardAt,
    projectId,
    isGroup: isGroup === 1,
    role: access.roleOfChat(contact),
    projectName: projects.nameOf(projectId, ''),
    stayUntil: stayUntil > clock.now() ? stayUntil : undefined,
    busy: turns.running.some(({ session }) => session.contactId === id),
    sendsLeft: Number.isFinite(left) ? left : undefined,
    heldReplies: left === 0 ? waiting : 0,
    unconfirmedSends: unconfirmed,
  };
}

export function contactsApi(bridge: Bridge): BridgeApi['contacts'] {
  const { contacts, access, outbox } = bridge;
  const admitted = (contactId: string): string => {
    const contact = contacts.get(contactId);
    if (!isAdmitted(access.roleOfChat(contact))) throw new Error(`${contact.name} has not been admitted.`);
    return contactId;
  };
  return {
    list: async () => contacts.list().map((contact) => viewOfContact(bridge, contact)),
    setRole: async (contactId, role) => access.setRole(contacts.get(contactId), role),
    async sendText(contactId, markdown) {
      if (!markdown.trim()) throw new Error('There is nothing to send.');
      outbox.post({ contactId: admitted(contactId), markdown });
    },
    sendFile: async (contactId, path) => outbox.postFile({ contactId: admitted(contactId) }, path),
  };
}
