import type { NameTest } from '../access/audit';
import type { Box } from '../registry/box';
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
    this.asWords = new RegExp(`(?<!${WORD})${literal}s?(?!${WORD})`, 'u');
  }

  is(player: string | null | undefined): boolean {
    return entrantOf(player ?? null) === this.entrant;
  }

  /** Whether a text such as "Zoé's desk" or "Zoés Tisch" has the name in it, as whole words. */
  isIn(text: string | null | undefined): boolean {
    return this.asWords.test(entrantOf(text ?? null) ?? '');
  }

  /** "Zoé B's desk" is not named after Zoé, if its player is Zoé B. */
  isNamesakeOf({ id, name, player }: Pick<Box, 'id' | 'name' | 'player'>): boolean {
    const isAnothers = player !== null && !this.is(player) && this.isIn(player) && new Person(player).isIn(name);
    return name !== id && this.isIn(name) && !isAnothers;
  }

  /** Finds the name in stored JSON: as a player, and in any name of a box or note that is not to be kept. */
  test(isKept: (text: string) => boolean = () => false): NameTest {
    return (field, text) => (field === 'player' ? this.is(text) : this.isIn(text) && !isKept(text));
  }
}
