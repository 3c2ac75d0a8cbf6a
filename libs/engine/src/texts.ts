// What boxes say, in each language of libs/engine/languages. A user's own game brings its own texts.
import { IntlMessageFormat } from 'intl-messageformat';
import { z } from 'zod';
import * as files from '../languages';

export type BoxLanguage = keyof typeof files;
export type TextId = keyof typeof files.en;
type Values = Record<string, string | number>;

export const BOX_LANGUAGES = Object.keys(files) as BoxLanguage[];

export const isBoxLanguage = (value: unknown): value is BoxLanguage => BOX_LANGUAGES.includes(value as BoxLanguage);

/** The built-in games' `language`. The released `languageOption` cannot grow: users' games have no texts for more. */
export const boxLanguageOption = z.enum(BOX_LANGUAGES).default('en').describe('Language of the texts');

/** One language's texts. Each is an ICU message, and is parsed once. */
export class Texts {
  private readonly messages: Record<TextId, string>;
  private readonly formats: Partial<Record<TextId, IntlMessageFormat>> = {};

  constructor(private readonly language: BoxLanguage) {
    this.messages = { ...files.en, ...files[language] };
  }

  line(id: TextId, values?: Values): string {
    const format = (this.formats[id] ??= new IntlMessageFormat(this.messages[id], this.language, undefined, {
      ignoreTag: true,
    }));
    return format.format(values) as string;
  }

  /** For a text that may take more than one row of a display. */
  lines(id: TextId, values?: Values): string[] {
    return this.line(id, values).split('\n');
  }
}

const made: Partial<Record<BoxLanguage, Texts>> = {};

export const textsIn = (language: BoxLanguage): Texts => (made[language] ??= new Texts(language));
