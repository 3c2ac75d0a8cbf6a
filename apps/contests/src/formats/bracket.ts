// The shape of a knockout. Its pairings are numbered from 1, round by round, so the final is the last.

/** The first round's places: the least power of two that holds everyone. */
export const sizeFor = (entrants: number): number => 2 ** Math.ceil(Math.log2(Math.max(entrants, 2)));

/** The seed in each place of the first round. The best meets the worst, and the two best can meet only in the final. */
export function seedsInOrder(size: number): number[] {
  return size === 1 ? [1] : seedsInOrder(size / 2).flatMap((seed) => [seed, size + 1 - seed]);
}

/** From 1. */
export const roundOf = (size: number, pairing: number): number =>
  Math.log2(size) - Math.floor(Math.log2(size - pairing));

/** Where its winner goes. None for the final. */
export const nextOf = (size: number, pairing: number): number | undefined =>
  pairing < size - 1 ? size / 2 + Math.ceil(pairing / 2) : undefined;

/** The two pairings whose winners meet in it. None in the first round. */
export const feedersOf = (size: number, pairing: number): number[] | undefined =>
  pairing > size / 2 ? [2 * pairing - size - 1, 2 * pairing - size] : undefined;
