import type { ContestPairing } from '@arcade/protocol/http/contests';

/** Sixteen names, one above the other, can still be read from across a room. */
const MOST_PAIRINGS = 8;

/** Some neighbouring pairings of one round, and those that they lead to. */
export type BracketPart = { round: number; pairings: ContestPairing[] }[];

const isAhead = ({ state, sides }: ContestPairing): boolean => state !== 'decided' && sides.some(Boolean);

/**
 * Cuts a bracket into parts that fit a screen, so that everyone who is still in it is in one of them.
 * What has been decided is left out, but for the last rounds, which stay to the end.
 */
export function partsOf(bracket: ContestPairing[][], columns: number): BracketPart[] {
  const partAt = (first: number, start: number): BracketPart =>
    bracket.slice(first, first + columns).map((pairings, column) => ({
      round: first + column + 1,
      pairings: pairings.slice(start >> column, (start + MOST_PAIRINGS) >> column),
    }));
  const pairingsOf = (part: BracketPart): ContestPairing[] => part.flatMap(({ pairings }) => pairings);
  const last = Math.max(bracket.length - columns, 0);
  const parts: BracketPart[] = [];
  const shown = new Set<ContestPairing>();

  for (const [first, round] of bracket.slice(0, last + 1).entries()) {
    for (let start = 0; start < round.length; start += MOST_PAIRINGS) {
      const part = partAt(first, start);
      const own = round.slice(start, start + MOST_PAIRINGS);
      if (!own.some((pairing) => isAhead(pairing) && !shown.has(pairing))) continue;
      parts.push(part);
      for (const pairing of pairingsOf(part)) shown.add(pairing);
    }
  }
  return parts.length > 0 ? parts : [partAt(last, 0)];
}
