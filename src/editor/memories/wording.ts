import * as vscode from 'vscode';
import type { ContactView } from '../../app/api.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../base/clock.ts';
import type { MemoryView, ScopeView } from '../../features/memory/api.ts';
import type { Refusal } from '../../memory/facts.ts';
import { VITAL_FROM } from '../../memory/forgetting.ts';
import { type ArchiveReason, MAX_TEXT_CHARS } from '../../memory/memory.ts';
import { shortTime } from '../../text/local-time.ts';
import { contactName } from '../shared/names.ts';

/** Highest first. `typical` is what choosing the level sets. */
export function importanceLevels(): { from: number; typical: number; name: string }[] {
  return [
    { from: VITAL_FROM, typical: 0.9, name: vscode.l10n.t('vital') },
    { from: 0.65, typical: 0.75, name: vscode.l10n.t('important') },
    { from: 0.4, typical: 0.5, name: vscode.l10n.t('ordinary') },
    { from: 0.2, typical: 0.3, name: vscode.l10n.t('minor') },
    { from: 0, typical: 0.1, name: vscode.l10n.t('trivial') },
  ];
}

export function importanceName({ importance }: MemoryView): string {
  return importanceLevels().find(({ from }) => importance >= from)?.name ?? '';
}

export function refusalText(refusal: Refusal): string {
  return {
    empty: vscode.l10n.t('Enter what should be remembered.'),
    'too-long': vscode.l10n.t('A memory holds at most {0} characters. Split it into several.', MAX_TEXT_CHARS),
    secret: vscode.l10n.t('That looks like a password or a key, and those are never stored.'),
  }[refusal];
}

function archiveReasonText(reason: ArchiveReason): string {
  return {
    faded: vscode.l10n.t('faded'),
    forgotten: vscode.l10n.t('forgotten on request'),
    replaced: vscode.l10n.t('replaced by a newer fact'),
    merged: vscode.l10n.t('merged into another'),
    folded: vscode.l10n.t('folded into a summary'),
  }[reason];
}

export function scopeTitle(scope: ScopeView, contacts: ContactView[]): { label: string; description: string } {
  const contact = contacts.find(({ id }) => id === scope.contactId);
  const chat = contact ? contactName(contact) : scope.chatName;
  if (scope.kind === 'chat') return { label: vscode.l10n.t('Chat events'), description: chat };
  if (scope.kind === 'speaker' && contact && !contact.isGroup) return { label: chat, description: '' };
  return { label: scope.name, description: chat };
}

/** "3 days ago", or "in 5 hours". */
export function fromNow(at: number, now: number): string {
  const span = Math.abs(at - now);
  const [unit, ms] =
    span < HOUR_MS
      ? (['minute', MINUTE_MS] as const)
      : span < DAY_MS
        ? (['hour', HOUR_MS] as const)
        : (['day', DAY_MS] as const);
  return new Intl.RelativeTimeFormat(vscode.env.language, { style: 'narrow' }).format(
    Math.round((at - now) / ms),
    unit,
  );
}

export function glance(memory: MemoryView, now: number): string {
  const { archiveReason, tags, createdAt, reviews, reviewedAt } = memory;
  return [
    archiveReason ? archiveReasonText(archiveReason) : `${Math.round(memory.strength * 100)}%`,
    importanceName(memory),
    tags.map((tag) => `#${tag}`).join(' '),
    fromNow(createdAt, now),
    reviews > 0 && vscode.l10n.t('recalled {0}', fromNow(reviewedAt, now)),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function details(memory: MemoryView, now: number): string {
  const { text, strength, fadesAt, occurredAt, archivedAt } = memory;
  const outlook =
    fadesAt === undefined
      ? vscode.l10n.t('It never fades.')
      : vscode.l10n.t(
          'Strength {0}%. Unless recalled, it fades {1}.',
          Math.round(strength * 100),
          fromNow(fadesAt, now),
        );
  const lines = [text, glance(memory, now), vscode.l10n.t('Dated {0}', shortTime(occurredAt, now))];
  return (archivedAt === null ? [...lines, outlook] : lines).join('\n');
}
