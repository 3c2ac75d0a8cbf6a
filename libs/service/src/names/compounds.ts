// Tells "bigdick" from "Dickerson": a rude word counts when nothing is left of the word around it but other known words.
import { COMPANION_WORDS, LEADING_WORDS, RUDE_STEMS, RUDE_WORDS } from './rude-words';

const withPlurals = (words: string[]): string[] =>
  words.flatMap((word) => [word, `${word}${word.endsWith('s') ? 'es' : 's'}`]);

const RUDE = new Set(withPlurals([...RUDE_WORDS, ...RUDE_STEMS]));
const ENDINGS = new Set([...RUDE, ...withPlurals(COMPANION_WORDS)]);
const KNOWN = new Set([...ENDINGS, ...LEADING_WORDS]);
const LONGEST = Math.max(...[...KNOWN].map(({ length }) => length));

export const isRudeWord = (word: string): boolean => RUDE.has(word);

/** Whether the word is made wholly of known words, of which one at least is rude. */
export function isRudeCompound(word: string): boolean {
  // For each length at which the word's beginning is made of known words, whether one of those can be rude.
  const beginnings = new Map([[0, false]]);
  for (let start = 0; start < word.length; start++) {
    if (!beginnings.has(start)) continue;
    for (let end = start + 1; end <= Math.min(word.length, start + LONGEST); end++) {
      const part = word.slice(start, end);
      if (!(end === word.length ? ENDINGS : KNOWN).has(part)) continue;
      beginnings.set(end, beginnings.get(end) === true || beginnings.get(start) === true || RUDE.has(part));
    }
  }
  return beginnings.get(word.length) === true;
}
