import type { Provider } from '@nestjs/common';
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import { z } from 'zod';
import { Settings, type SettingTable } from '../settings';

export const wordFilterSettings = {
  blockedWords: {
    help: 'more words that no visitor may use in a name, with commas between',
    value: 'words',
    schema: z
      .string()
      .transform((text) => text.split(','))
      .default([]),
  },
} satisfies SettingTable;

/** What the library's English list lacks: what three initials can spell, and the games' other language. */
const OWN_WORDS = [
  ...['fck', 'fuc', 'fuk', 'fuq', 'cnt', 'dik', 'kkk', 'nazi', 'hitler'],
  ...['connard', 'connasse', 'encule', 'fdp', 'merde', 'nique', 'ntm', 'putain', 'pute', 'salope'],
];

/** People's real names that the library's list would refuse. */
const HONEST_NAMES = /\b(anali[sez]+[ae]|cumm(ing|in)s|dick(son|ens|inson)|fuk[au][a-z]{2,})\b/gi;

/** Lower-case words without accents or invisible marks, and with "s p e l l e d" ones put together. */
function wordsOf(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/(?<=(?:^| )\S) (?=\S(?: |$))/gu, '')
    .trim();
}

/** Judges the names that visitors give. */
export class WordFilter {
  private readonly english = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
  private readonly words: string[];

  constructor(blockedWords: string[] = []) {
    this.words = [...OWN_WORDS, ...blockedWords].map(wordsOf).filter(Boolean);
  }

  allows(name: string): boolean {
    const plain = wordsOf(name);
    const spaced = [` ${plain} `, ` ${plain.replace(/\d+/g, ' ')} `];
    const isListed = this.words.some((word) => spaced.some((text) => text.includes(` ${word} `)));
    return !isListed && ![name, plain].some((text) => this.english.hasMatch(text.replace(HONEST_NAMES, '')));
  }
}

/** For the module of each service that takes names from visitors. Its settings must include `wordFilterSettings`. */
export const wordFilterProvider: Provider = {
  provide: WordFilter,
  inject: [Settings],
  useFactory: (settings: Settings) => new WordFilter(settings.read(wordFilterSettings).blockedWords),
};
