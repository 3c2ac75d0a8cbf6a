// Which language the pages speak. Each file in apps/web/languages is one.
import { useEffect } from 'react';
import { Shared, useShared } from './shared';
import { Stored } from './stored';

const files = import.meta.glob<Record<string, string>>('../../languages/*.json', { eager: true, import: 'default' });

/** By language, its texts. */
export const LANGUAGES = new Map(
  Object.entries(files).map(([path, texts]) => [path.replace(/^.*\/|\.json$/g, ''), texts]),
);

/** The server writes its `--language` there. */
const arcadeLanguage = document.documentElement.lang;
/** What the address asked for. It holds for this tab, so that a link within the pages does not lose it. */
const asked = new Stored<string>('arcade.asked-language', 'sessionStorage');
const chosen = new Stored<string>('arcade.language');
const suggested = new Shared<string>();

const languageOf = (tag: string | undefined): string => tag?.toLowerCase().split('-')[0] ?? '';

export function takeLanguageFromAddress(): void {
  const tag = new URLSearchParams(location.search).get('lang');
  if (tag) asked.set(tag);
}

export function chooseLanguage(language: string): void {
  const address = new URL(location.href);
  address.searchParams.delete('lang');
  history.replaceState(history.state, '', address);
  chosen.set(language);
  asked.set(undefined);
}

/** For a page that has no reader of its own, and shows a game's words: it speaks as the game does. */
export function useSuggestedLanguage(language: string | undefined): void {
  useEffect(() => {
    suggested.set(language);
    return () => suggested.set(undefined);
  }, [language]);
}

export function useLanguage(): string {
  const wishes = [useShared(asked), useShared(suggested), useShared(chosen), ...navigator.languages, arcadeLanguage];
  return wishes.map(languageOf).find((language) => LANGUAGES.has(language)) ?? 'en';
}

/** Dates and numbers follow the browser's own variety of the language, such as en-GB or fr-CA. */
export const localeOf = (language: string): string =>
  navigator.languages.find((tag) => languageOf(tag) === language) ?? language;

/** What a language calls itself. */
export const nameOfLanguage = (language: string): string => LANGUAGES.get(language)?.['language.name'] ?? language;
