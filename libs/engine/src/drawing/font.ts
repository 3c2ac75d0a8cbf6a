import { LETTERS } from './letters';

export const GLYPH_WIDTH = 5;
export const GLYPH_HEIGHT = 8;

/** The top two rows of an accented letter, by Unicode combining mark. */
const ACCENTS: Readonly<Record<string, readonly [number, number]>> = {
  '\u0300': [8, 4], // grave
  '\u0301': [2, 4], // acute
  '\u0302': [4, 10], // circumflex
  '\u0303': [13, 18], // tilde
  '\u0308': [10, 0], // diaeresis
  '\u030a': [4, 0], // ring
  '\u030c': [10, 4], // caron
};
const CEDILLA = '\u0327';
const LOOKALIKES: Readonly<Record<string, string>> = {
  ß: 's',
  œ: 'o',
  æ: 'a',
  ø: 'o',
  '’': "'",
  '–': '-',
  '\\': '/',
  '~': '-',
};

/** The plain ASCII character nearest to this one. */
export function unaccented(character: string): string {
  const base = LOOKALIKES[character] ?? character.normalize('NFKD').charAt(0);
  return base >= ' ' && base <= '}' ? base : '?';
}

/** A character's eight rows, if the font has it or can make it from a letter and an accent. */
export function glyphOf(character: string): number[] | undefined {
  const [base = '', mark, ...more] = character.normalize('NFD');
  const letter = LETTERS[base];
  if (!letter || more.length > 0) return undefined;
  const rows = Array.from({ length: GLYPH_HEIGHT }, (_, row) => letter[row] ?? 0);
  if (mark === undefined) return rows;
  if (mark === CEDILLA) return rows.with(7, 4);

  const accent = ACCENTS[mark];
  // A capital gives up two of its rows to make room.
  const body = base === base.toLowerCase() ? rows.slice(2) : rows.filter((_, row) => row !== 2 && row !== 4);
  return accent && [...accent, ...body];
}
