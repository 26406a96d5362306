import type { ContactView } from '../../src/app/api.ts';
import { ownerName } from '../../src/editor/shared/channel-names.ts';
import { local } from '../shared/language.ts';

const zh = {
  console: '控制台',
  pages: { overview: '概览', chats: '聊天', memory: '记忆', settings: '设置' },
  you: '你',
  daily: '日常',
  save: '保存',
  cancel: '取消',
  showMore: '显示更多',
};

const en: typeof zh = {
  console: 'Console',
  pages: { overview: 'Overview', chats: 'Chats', memory: 'Memory', settings: 'Settings' },
  you: 'You',
  daily: 'Daily',
  save: 'Save',
  cancel: 'Cancel',
  showMore: 'Show More',
};

export const phrases = { zh, en };

export function nameOf(contact: ContactView | undefined): string {
  return contact?.role === 'owner' ? ownerName(local(phrases).you, contact.channel) : (contact?.name ?? '');
}
