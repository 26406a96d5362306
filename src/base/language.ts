export type Language = 'zh' | 'en';

export type Bilingual<T = string> = Record<Language, T>;
