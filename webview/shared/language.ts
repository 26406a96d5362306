import type { Bilingual, Language } from '../../src/base/language.ts';

/** The editor's display language, which the host writes on the page. */
export function language(): Language {
  return document.documentElement.lang.startsWith('zh') ? 'zh' : 'en';
}

export function local<T>(texts: Bilingual<T>): T {
  return texts[language()];
}

export function formatNumber(value: number, notation: 'standard' | 'compact' = 'standard'): string {
  return value.toLocaleString(document.documentElement.lang, { notation });
}

export function formatDate(at: number, options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
  return new Date(at).toLocaleString(document.documentElement.lang, options);
}
