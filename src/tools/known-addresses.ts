import { domainToUnicode } from 'node:url';
import type { Transcript } from '../store/transcript.ts';

/** Servers take no longer address. */
const MAX_ADDRESS_CHARS = 8000;
/** Parsing a host's name takes time quadratic in its characters outside ASCII. */
const MAX_NON_ASCII_CHARS = 300;

/** An address that the model made up could carry private data out; one that it was given cannot. */
export function isKnownAddress(transcript: Transcript, url: string): boolean {
  const wanted = canonical(url);
  if (wanted === undefined) return false;
  const { hostname } = new URL(wanted);
  const spellings = [hostname, domainToUnicode(hostname)];
  const namesHost = (word: string): boolean => spellings.some((host) => word.toLowerCase().includes(host));
  const mentions = (text: string): boolean => addressesIn(wordsIn(text).filter(namesHost)).includes(wanted);
  const searches = new Set<string>();
  for (const { entry } of transcript.recent) {
    if (entry.type === 'user' && mentions(entry.text)) return true;
    if (entry.type === 'tool-result' && searches.has(entry.callId) && !entry.failed && mentions(entry.text))
      return true;
    if (entry.type !== 'assistant') continue;
    searches.clear();
    for (const call of entry.toolCalls) {
      // A result may echo its query, which the model wrote.
      if (call.name === 'web_search' && !addressesIn(wordsIn(call.arguments)).includes(wanted)) searches.add(call.id);
    }
  }
  return false;
}

/** Chinese puts no space after an address, and an address may hold Chinese, so both readings count. */
function wordsIn(text: string): string[] {
  const whole = text.match(/[^\s<>"`，。！？；、（）「」“”]+/g) ?? [];
  const ascii = text.match(/[\w.~:/?#@!$&*+,;=%-]+/g) ?? [];
  return [...whole, ...ascii].filter((word) => word.includes('.') || word.includes('://'));
}

function addressesIn(words: string[]): string[] {
  return words
    .map((word) => word.slice(Math.max(0, word.search(/https?:\/\//i))))
    .filter((word) => word.length <= MAX_ADDRESS_CHARS && word.replaceAll(/[ -~]/g, '').length <= MAX_NON_ASCII_CHARS)
    .flatMap((word) => [word, word.replace(/(?<![.,;:!?)\]'*])[.,;:!?)\]'*]+$/, '')])
    .flatMap((word) => (word.includes('://') ? [word] : [`https://${word}`, `http://${word}`]))
    .flatMap((word) => canonical(word) ?? []);
}

/** The part after `#` is never sent. */
function canonical(url: string): string | undefined {
  return URL.parse(url)?.href.split('#')[0];
}
