import type { Clue, Message } from './message.ts';
import type { Profile } from './profile.ts';
import type { Wording } from './words/vocabulary.ts';

/** A match through the glossary is a little less sure than the same word. */
const SYNONYM_WORTH = 0.8;
/** Chinese is spoken about any project, but English alone is seldom spoken about one that is run in Chinese. */
const ENGLISH_DISCOUNT = 0.35;
/** A long message shares more words by chance, so evidence is divided by this power of its length. */
const LENGTH_POWER = 0.4;
/** A message made wholly of a project's words is about it, however casual it sounds. */
const COVERAGE_ODDS = 5;
/** Each is enough to switch on its own. */
const NAMING = { projectEvidence: 1, fileEvidence: 0.6, odds: 3 };
/** The project's name in the other language is an everyday word too, so it counts only in what reads like work. */
const TRANSLATED_NAME_EVIDENCE = 0.3;

export interface LocalScore {
  score: number;
  named: boolean;
}

/**
 * Word overlap, times the chance that the message is work at all. Only this one profile is consulted, so a score
 * means the same however many projects are open.
 */
export function scoreProject(message: Message, profile: Profile): LocalScore {
  let shared = 0;
  let length = 1;
  for (const clue of message.clues) {
    shared += clue.weight * strengthOfClue(clue, profile);
    length += clue.weight;
  }
  const namesProject = profile.names.some(
    ({ pattern, distinctive }) => (distinctive || readsLikeWork(message)) && pattern.test(message.text),
  );
  const namesFile = message.identifiers.some((identifier) => profile.identifiers.has(identifier));
  const named = namesProject || namesFile;

  const language = message.hasChinese ? 1 : 1 - ENGLISH_DISCOUNT * profile.chineseShare;
  const evidence =
    (language * shared) / length ** LENGTH_POWER +
    NAMING.projectEvidence * Number(namesProject) +
    NAMING.fileEvidence * Number(namesFile) +
    TRANSLATED_NAME_EVIDENCE * Number(readsLikeWork(message) && translatesName(message, profile));
  const odds = message.workOdds + (COVERAGE_ODDS * shared) / length + NAMING.odds * Number(named);
  return { score: Math.tanh(evidence / (1 + Math.exp(-odds))), named };
}

export function readsLikeWork(message: Message): boolean {
  return message.workOdds > -0.5;
}

/** The clues that the profile knows, strongest first. */
export function sharedWords(message: Message, profile: Profile): string[] {
  return message.clues
    .map((clue) => ({ clue, worth: clue.weight * strengthOfClue(clue, profile) }))
    .filter(({ clue, worth }) => worth > 0 && clue.kind !== 'character')
    .sort((a, b) => b.worth - a.worth)
    .map(({ clue }) => clue.wording.join(' '));
}

function translatesName({ clues }: Message, { names }: Profile): boolean {
  return clues.some(({ synonyms }) =>
    synonyms.some((synonym) =>
      names.some(({ terms }) => terms.startsWith(synonym[0] ?? '') && terms === synonym.join(' ')),
    ),
  );
}

function strengthOfClue({ wording, synonyms }: Clue, profile: Profile): number {
  let strength = strengthOf(wording, profile);
  for (const synonym of synonyms) strength = Math.max(strength, SYNONYM_WORTH * strengthOf(synonym, profile));
  return strength;
}

function strengthOf(wording: Wording, { strengths }: Profile): number {
  let weakest = 1;
  for (const term of wording) weakest = Math.min(weakest, strengths.get(term) ?? 0);
  return weakest;
}
