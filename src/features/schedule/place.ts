import { isAbsolute, relative } from 'node:path';
import { isAdmin, isAdmitted } from '../../bridge/access.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import type { Contact } from '../../bridge/contacts.ts';
import { DAILY } from '../../bridge/projects.ts';
import { ownerContact } from '../../bridge/records.ts';
import type { Job } from './job.ts';

export type Place =
  | { kind: 'ready'; contact: Contact; projectId: string }
  | { kind: 'not-allowed'; contact: Contact }
  | { kind: 'unknown-project'; contact: Contact }
  | { kind: 'unknown-contact'; contact?: undefined };

/** For whom and where a job would run now. Rights are those of this moment, not of the day it was made. */
export function placeOf(bridge: Bridge, job: Pick<Job, 'contact' | 'project' | 'senderId' | 'kind'>): Place {
  const { access } = bridge;
  const contact = job.contact === undefined ? ownerContact(bridge) : contactNamed(bridge, job.contact);
  if (!contact) return { kind: 'unknown-contact' };
  const role = access.roleOfChat(contact);
  const projectId = job.kind === 'reminder' ? DAILY : projectNamed(bridge, job.project);
  const senderIsBlocked = job.senderId !== undefined && access.roleOf(contact.channel, job.senderId) === 'blocked';
  if (senderIsBlocked || !(projectId === DAILY ? isAdmitted(role) : isAdmin(role))) {
    return { kind: 'not-allowed', contact };
  }
  return projectId === undefined ? { kind: 'unknown-project', contact } : { kind: 'ready', contact, projectId };
}

function contactNamed({ contacts }: Bridge, name: string): Contact | undefined {
  return contacts.find(name) ?? contacts.list().find(({ chatId }) => chatId === name);
}

/** A path stands for its folder even while that is closed: the run then waits for it, as a message would. */
function projectNamed({ projects }: Bridge, name: string): string | undefined {
  if (name.toLowerCase() === DAILY) return DAILY;
  if (isAbsolute(name)) return projects.open.find(({ id }) => relative(id, name) === '')?.id ?? name;
  return projects.open.find((project) => project.name.toLowerCase() === name.toLowerCase())?.id;
}
