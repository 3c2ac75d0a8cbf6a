import type { NameTest } from '../access/audit';
import { entrantOf } from './entrant';

/** What a word may go on with. Scripts without case are left out, since many of them have no spaces either. */
const WORD = String.raw`[\p{Ll}\p{M}\p{N}]`;

/** Someone's name, in every spelling that counts as it. */
export class Person {
  readonly entrant: string;
  private readonly asWords: RegExp;

  constructor(name: string) {
    this.entrant = entrantOf(name) ?? name;
    const literal = this.entrant.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    this.asWords = new RegExp(`(?<!${WORD})${literal}(?!${WORD})`, 'u');
  }

  is(player: string | null | undefined): boolean {
    return entrantOf(player ?? null) === this.entrant;
  }

  /** Whether a text such as "Zoé's desk" has the name in it, as whole words. */
  isIn(text: string | null | undefined): boolean {
    return this.asWords.test(entrantOf(text ?? null) ?? '');
  }

  /** Finds the name in stored JSON: as a player, and unless that is declined in the name of a box or in a note. */
  test({ keepBoxNames = false } = {}): NameTest {
    return (field, text) => (field === 'player' ? this.is(text) : !keepBoxNames && this.isIn(text));
  }
}
