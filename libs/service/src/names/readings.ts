// The ways in which a person might read a name that was written to get past a filter.
import { bareText } from '@arcade/protocol';

/** Digits, signs and Cyrillic or Greek letters that pass for these Latin ones. */
const LOOKALIKES = {
  a: '4@аα',
  b: '8',
  c: '(¢с',
  e: '3€еε',
  g: '9',
  i: '1!|ıіι',
  k: 'кκ',
  o: '0øоο',
  oe: 'œ',
  p: 'рρ',
  s: '5$ѕ',
  ss: 'ß',
  t: '7+τ',
  u: 'υμ',
  x: 'х',
  y: 'у',
};
const LETTER_FOR = new Map(
  Object.entries(LOOKALIKES).flatMap(([letter, signs]) => [...signs].map((sign) => [sign, letter])),
);

type Step = (text: string) => string[];

const splitAtCapitals: Step = (text) =>
  [text, text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ')].map((one) => one.toLowerCase());

/** Digits after a word are mostly just a number, as in "sh1t99". A number alone is never a word. */
const resolveLookalikes: Step = (text) => [
  text,
  text.replace(/\d+/g, ' '),
  ...[text, text.replace(/[\d!]+(?=\s|$)/g, '')].map((one) =>
    one.replace(/\S+/g, (word) =>
      /^\d+$/.test(word) ? word : [...word].map((sign) => LETTER_FOR.get(sign) ?? sign).join(''),
    ),
  ),
];

/** Real names double a letter but never treble it. */
const unstretch: Step = (text) => [text, ...['$1', '$1$1'].map((run) => text.replace(/(\p{L})\1{2,}/gu, run))];

/** Leaves one space between words, and puts "s p e l l e d" ones together. */
const separateWords: Step = (text) => [
  text
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/(?<=(?:^| )\S) (?=\S(?: |$))/gu, '')
    .trim(),
];

/** Each reading is lower-case words without accents, with a space between them. */
export function readingsOf(name: string): string[] {
  const unaccented = bareText(name).normalize('NFKD').replace(/\p{M}/gu, '');
  return [splitAtCapitals, resolveLookalikes, separateWords, unstretch].reduce(
    (texts, step) => [...new Set(texts.flatMap(step))],
    [unaccented],
  );
}

/** The reading that takes the text at its face value. */
export const plainReadingOf = (text: string): string => readingsOf(text)[0] ?? '';
