import { createContext, type ReactNode, use, useEffect, useMemo } from 'react';
import { createIntl, type IntlShape } from 'react-intl';
import type english from '../../languages/en.json';
import { LANGUAGES, localeOf, useLanguage } from './language';

export type TextId = keyof typeof english;
export type TextValues = Record<string, string | number | boolean | Date | null | undefined>;

/** Gives a text in the visitor's language. Texts are ICU messages, so they do their own plurals and numbers. */
export interface Texts {
  (id: TextId, values?: TextValues): string;
  /** For a text with elements among its values, or with the tags `<b>` and `<code>`. */
  rich(id: TextId, values?: Record<string, ReactNode | Date>): ReactNode;
  /** For an id made of something that a user's own game may have named. */
  has(id: string): id is TextId;
  language: string;
  /** For dates, numbers and lists that stand alone. */
  intl: IntlShape;
}

function textsIn(language: string): Texts {
  const messages = { ...LANGUAGES.get('en'), ...LANGUAGES.get(language) };
  const intl = createIntl({ locale: localeOf(language), messages });
  const tags = { b: (text: ReactNode) => <b>{text}</b>, code: (text: ReactNode) => <code>{text}</code> };
  return Object.assign((id: TextId, values?: TextValues) => intl.formatMessage({ id }, values), {
    rich: (id: TextId, values = {}) => intl.formatMessage({ id }, { ...tags, ...values }),
    has: (id: string): id is TextId => messages[id] !== undefined,
    language,
    intl,
  });
}

const TextsContext = createContext(textsIn('en'));

export const useTexts = (): Texts => use(TextsContext);

export function TextsProvider({ children }: { children: ReactNode }): ReactNode {
  const language = useLanguage();
  const texts = useMemo(() => textsIn(language), [language]);
  useEffect(() => document.documentElement.setAttribute('lang', language), [language]);
  return <TextsContext value={texts}>{children}</TextsContext>;
}
